railhead_module(train USES world)
