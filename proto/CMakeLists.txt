railhead_module(proto USES people PACKAGES "msgpack-c|msgpack" jansson libzstd)
