#include "net/net.h"

#include <enet/enet.h>
#include <stdio.h>

#define LOOPBACK UINT32_C(0x7F000001)

void transport_free(Transport *transport) {
    if (transport != NULL) {
        transport->methods->destroy(transport);
    }
}

const char *net_address_text(NetAddress address, char text[NET_ADDRESS_TEXT_SIZE]) {
    const uint32_t host = address.host;
    snprintf(text, NET_ADDRESS_TEXT_SIZE, "%u.%u.%u.%u:%u", host >> 24, host >> 16 & 0xFF,
             host >> 8 & 0xFF, host & 0xFF, address.port);
    return text;
}

bool net_find_host(const char *name, uint32_t *host, Error *error) {
    ENetAddress found = {.host = ENET_HOST_TO_NET_32(LOOPBACK)};
    if (name[0] != '\0' && (enet_initialize() != 0 || enet_address_set_host(&found, name) != 0)) {
        return FAIL(error, "no_such_host", "no IPv4 address was found for %s", name);
    }
    *host = ENET_NET_TO_HOST_32(found.host);
    return true;
}

bool net_resolve(const char *text, NetAddress *address, Error *error) {
    char host[256];
    if (!text_store(host, sizeof host, text)) {
        return FAIL(error, "bad_address", "the server's address is too long");
    }
    uint64_t port = NET_DEFAULT_PORT;
    char *colon = strchr(host, ':');
    if (colon != NULL) {
        *colon = '\0';
        if (!text_to_integer(colon + 1, &port) || port == 0 || port > UINT16_MAX) {
            return FAIL(error, "bad_address",
                        "%s is not HOST[:PORT], with an IPv4 host and a port from 1 to 65535",
                        text);
        }
    }
    if (!net_find_host(host, &address->host, error)) {
        return false;
    }
    // A server logs that it listens on 0.0.0.0, but it answers from a real address.
    address->host = address->host != ENET_HOST_ANY ? address->host : LOOPBACK;
    address->port = (uint16_t)port;
    return true;
}
