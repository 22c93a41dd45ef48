railhead_module(replicate USES sim proto)
