railhead_module(net USES base PACKAGES libenet libsodium libuv)
