railhead_module(land USES world PACKAGES libzstd)
