railhead_module(proto USES net people PACKAGES "msgpack-c|msgpack" jansson libzstd)
