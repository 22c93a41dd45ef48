railhead_module(people USES land)
