// The web's port. A thread of its own serves HTTP there, so that no request can delay a tick.
#pragma once

#include "web/responder.h"

typedef struct WebListener WebListener;

// 0.0.0.0 takes IPv6 too. Port 0 takes a free one, and `address` then says which. NULL on error.
WebListener *listener_start(NetAddress *address, const ResponderConfig *config, Error *error);
void listener_stop(WebListener *listener);
