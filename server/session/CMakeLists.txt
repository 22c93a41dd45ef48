railhead_module(session USES system proto)
