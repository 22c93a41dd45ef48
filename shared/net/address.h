// Where a peer is. One type holds both IPv4 and IPv6.
#pragma once

#include "base/base.h"

#define NET_HOST_TEXT_SIZE 46
#define NET_ADDRESS_TEXT_SIZE (NET_HOST_TEXT_SIZE + 8)

// An IPv6 address in network order. IPv4 is mapped into it, as ::ffff:a.b.c.d (RFC 4291).
typedef struct {
    uint8_t bytes[16];
} NetHost;

typedef struct {
    NetHost host;
    uint16_t port;
    bool local; // the transport knows that the peer is on this machine, and is no proxy's client
} NetAddress;

// The hosts that share their first `bits` with `base`.
typedef struct {
    NetHost base;
    uint8_t bits; // of 128, also for IPv4
} NetRange;

// `number` has the first of the four in its highest byte.
NetHost net_host_from_ipv4(uint32_t number);
uint32_t net_host_to_ipv4(NetHost host);

bool net_host_is_ipv4(NetHost host);
bool net_host_is_loopback(NetHost host);
bool net_host_is_any(NetHost host); // 0.0.0.0 or ::
bool net_host_equal(NetHost a, NetHost b);

// What limits and bans count as one address: all of an IPv4 one, and the first 64 bits of an IPv6
// one, since its owner chooses the rest freely.
NetHost net_host_subscriber(NetHost host);
bool net_same_subscriber(NetHost a, NetHost b);

// Digits only, with no brackets: "192.0.2.1" or "2001:db8::1".
bool net_host_parse(const char *text, NetHost *host);

// "ADDR" or "ADDR/BITS".
bool net_range_parse(const char *text, NetRange *range);
bool net_range_holds(NetRange range, NetHost host);

// "127.0.0.1:27600" or "[::1]:27600". A port of 0, which is one that is not known, is left out.
const char *net_address_text(NetAddress address, char text[NET_ADDRESS_TEXT_SIZE]);
