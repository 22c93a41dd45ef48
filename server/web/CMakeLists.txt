railhead_module(web USES sockets PACKAGES libmicrohttpd)
