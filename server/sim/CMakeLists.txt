railhead_module(sim USES physics railway proto)
