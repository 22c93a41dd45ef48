railhead_module(base USES m PACKAGES libxxhash "msgpack-c|msgpack")
