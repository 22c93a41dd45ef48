railhead_module(track USES base)
