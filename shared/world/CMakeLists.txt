railhead_module(world USES track)
