// Datagram transport: an interface, so that tests can pass in a fake network, and its ENet adapter.
#pragma once

#include "base/base.h"

#define NET_DEFAULT_PORT 27600

typedef struct Transport Transport;

// A server's ENet transport with room for this many players. Port 0 takes a free one, and `port`
// then says which. NULL on error.
Transport *net_listen(const char *address, uint16_t *port, uint32_t max_players, Error *error);
void transport_free(Transport *transport);
