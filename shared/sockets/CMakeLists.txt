railhead_module(sockets USES system PACKAGES libenet nettle)
find_library(WSLAY_LIBRARY wslay REQUIRED) # it has no .pc file
target_link_libraries(sockets PUBLIC ${WSLAY_LIBRARY})
