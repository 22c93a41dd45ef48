// Who an HTTP request is from: the real address behind any proxies, and the page that made it.
#pragma once

#include "net/address.h"
#include "web/header.h"

#define PROXIES_MAX 8

// Those whose word on a client's address is believed.
typedef struct {
    NetRange ranges[PROXIES_MAX];
    uint32_t count;
} Proxies;

// A comma-separated list of ADDR[/BITS].
bool proxies_parse(const char *text, Proxies *proxies, Error *error);

// False if a trusted proxy names something that is no address.
bool requester_address(struct MHD_Connection *request, const Proxies *proxies, NetAddress *address);

// Whether it is from this server's own page, or from no page at all.
bool requester_is_same_origin(struct MHD_Connection *request, const Proxies *proxies);

NetAddress requester_peer(struct MHD_Connection *request); // the far end of the socket
