railhead_module(system USES crypto PACKAGES libuv)
