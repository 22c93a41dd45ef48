#include "net/net.h"

#include <enet/enet.h>
#include <stdio.h>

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
    ENetAddress found = {0};
    if (enet_initialize() != 0 ||
        enet_address_set_host(&found, host[0] != '\0' ? host : "127.0.0.1") != 0) {
        return FAIL(error, "no_such_host", "no IPv4 address was found for %s", host);
    }
    // A server logs that it listens on 0.0.0.0, but it answers from a real address.
    *address = (NetAddress){
        found.host != ENET_HOST_ANY ? ENET_NET_TO_HOST_32(found.host) : 0x7F000001, (uint16_t)port};
    return true;
}
