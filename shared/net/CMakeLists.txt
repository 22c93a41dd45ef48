railhead_module(net USES base)
