railhead_module(physics USES train)
