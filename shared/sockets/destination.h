// A server as a player names it, and the way to it.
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

// One that was not found gives a transport too, which is not to be connected.
Transport *destination_dialler(const Destination *destination);

// The server's status, which the caller frees. NULL on error.
char *destination_ask(const Destination *destination, Error *error);
