railhead_module(passengers USES train)
