// A server as a player names it.
#pragma once

#include "net/transport.h"
#include "sockets/resolve.h"

#define DESTINATION_PATH_SIZE 128

typedef enum {
    SCHEME_ENET,
    SCHEME_WEBSOCKET,
} Scheme;

typedef struct {
    Scheme scheme;
    char authority[HOST_NAME_SIZE + 8];                      // always with its port
    char path[DESTINATION_PATH_SIZE];                        // of a WebSocket
    char label[HOST_NAME_SIZE + DESTINATION_PATH_SIZE + 16]; // the same however it was written
    Hosts hosts;
    uint16_t port;
} Destination;

// Reads HOST[:PORT], ws://HOST[:PORT][/PATH] or a page's http:// link, and looks the host up.
bool destination_find(const char *text, Destination *destination, Error *error);
