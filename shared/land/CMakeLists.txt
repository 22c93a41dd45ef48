railhead_module(land USES world)
