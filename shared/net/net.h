// Datagram transport: an interface, so that tests can pass in a fake network, its ENet adapter, and
// the keys, handshake and encryption that run over it.
#pragma once

#include "net/environment.h"
#include "net/files.h"
#include "net/keys.h"
#include "net/limit.h"
#include "net/noise.h"
#include "net/query.h"
#include "net/seal.h"
#include "net/transport.h"

#define NET_DEFAULT_PORT 27600
#define NET_PLAYERS_MAX 4000 // ENet has 4,095 slots
#define NET_SPARE_PEERS 64   // for handshakes, and to say that the server is full

// A server's ENet transport with room for this many players. Port 0 takes a free one, and `port`
// then says which. NULL on error.
Transport *net_listen(const char *address, uint16_t *port, uint32_t max_players, Error *error);

// A client's ENet transport, with one peer at a time.
Transport *net_dialler(void);

// Looks up a name or an IPv4 address. An empty one is loopback.
bool net_find_host(const char *name, uint32_t *host, Error *error);

// Reads a server's HOST[:PORT], and looks the host up.
bool net_resolve(const char *text, NetAddress *address, Error *error);
