railhead_module(people USES world)
