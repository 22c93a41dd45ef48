railhead_module(cli USES librailhead PACKAGES libedit libuv)
add_executable(railhead-cli main.c)
target_link_libraries(railhead-cli PRIVATE cli)
