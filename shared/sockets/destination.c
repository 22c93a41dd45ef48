#include "sockets/destination.h"

#include "sockets/enet_adapter.h"
#include "sockets/query.h"

#include <netinet/in.h>
#include <stdio.h>

bool destination_find(const char *text, Destination *destination, Error *error) {
    *destination = (Destination){0};
    Authority authority;
    if (!authority_parse(text, &authority) || (authority.has_port && authority.port == 0)) {
        return FAIL(error, "bad_address",
                    "%s is not HOST[:PORT], with an IPv4 host and a port from 1 to 65535", text);
    }
    destination->port = authority.has_port ? authority.port : NET_DEFAULT_PORT;
    snprintf(destination->label, sizeof destination->label, "%s:%u",
             authority.name[0] != '\0' ? authority.name : "127.0.0.1", destination->port);
    if (!resolve_host(authority.name, FAMILY_IPV4, &destination->hosts, error)) {
        return false;
    }
    // A server logs that it listens on 0.0.0.0, but it answers from a real address.
    if (net_host_is_any(destination->hosts.items[0])) {
        destination->hosts.items[0] = net_host_from_ipv4(INADDR_LOOPBACK);
    }
    return true;
}

static NetAddress first_address(const Destination *destination) {
    return (NetAddress){.host = destination->hosts.items[0], .port = destination->port};
}

Transport *destination_dialler(const Destination *destination) {
    return enet_adapter_dialler(first_address(destination));
}

char *destination_ask(const Destination *destination, Error *error) {
    return query_ask(first_address(destination), error);
}
