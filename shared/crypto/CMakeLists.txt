railhead_module(crypto USES net PACKAGES libsodium)
