#include "sockets/dial.h"

#include "sockets/enet_adapter.h"
#include "sockets/query.h"
#include "sockets/websocket_dialler.h"

static NetAddress first_address(const Destination *destination) {
    return (NetAddress){.host = destination->hosts.items[0], .port = destination->port};
}

Transport *destination_dialler(const Destination *destination) {
    return destination->scheme == SCHEME_WEBSOCKET
               ? websocket_dialler(destination)
               : enet_adapter_dialler(first_address(destination));
}

char *destination_ask(const Destination *destination, Error *error) {
    return destination->scheme == SCHEME_WEBSOCKET ? websocket_ask(destination, error)
                                                   : query_ask(first_address(destination), error);
}
