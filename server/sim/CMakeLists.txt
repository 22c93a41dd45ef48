railhead_module(sim USES jobs physics railway trips passengers proto)
