railhead_module(session USES net proto)
