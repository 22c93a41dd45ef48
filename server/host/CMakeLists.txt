railhead_module(host USES core load web PACKAGES libuv libmicrohttpd)
add_executable(railhead-server main.c)
target_link_libraries(railhead-server PRIVATE host)
