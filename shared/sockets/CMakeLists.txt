railhead_module(sockets USES system PACKAGES libenet)
