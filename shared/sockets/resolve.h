// From the addresses that people write to those of sockets.
#pragma once

#include "net/address.h"

#include <sys/socket.h>

#define HOST_NAME_SIZE 256
#define HOSTS_MAX 4

// HOST[:PORT], where an IPv6 host is in brackets and either part may be left out.
typedef struct {
    char name[HOST_NAME_SIZE]; // with no brackets
    bool has_port;
    uint16_t port;
} Authority;

// False if the text is not of that form.
bool authority_parse(const char *text, Authority *authority);

typedef enum {
    FAMILY_IPV4,
    FAMILY_EITHER,
} IpFamily;

// The most preferred is first.
typedef struct {
    NetHost items[HOSTS_MAX];
    uint32_t count;
} Hosts;

// Looks up a name or an address. An empty one is 127.0.0.1.
bool resolve_host(const char *name, IpFamily family, Hosts *hosts, Error *error);

typedef struct {
    union {
        struct sockaddr any;
        struct sockaddr_storage storage;
    };
    socklen_t size;
} SocketAddress;

SocketAddress socket_address_from(NetAddress address);

// It is never marked as local.
NetAddress socket_address_to(const struct sockaddr *address);
