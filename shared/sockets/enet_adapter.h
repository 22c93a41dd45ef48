// Transport over ENet, which is UDP and IPv4.
#pragma once

#include "net/transport.h"
#include "sockets/gate.h"

// A server's, with room for this many players. It borrows the gate. Port 0 takes a free one, and
// `address` then says which. NULL on error.
Transport *enet_adapter_listen(NetAddress *address, uint32_t max_players, Gate *gate, Error *error);

// A client's.
Transport *enet_adapter_dialler(NetAddress server);
