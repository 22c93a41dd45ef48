railhead_module(sim USES physics railway trips proto)
