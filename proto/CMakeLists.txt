railhead_module(proto USES world PACKAGES "msgpack-c|msgpack" jansson libzstd)
