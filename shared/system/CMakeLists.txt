railhead_module(system USES crypto PACKAGES libuv libutf8proc)
