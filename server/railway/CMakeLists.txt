railhead_module(railway USES train)
