// A server as a player names it, and the way to it.
#pragma once

#include "net/transport.h"
#include "sockets/resolve.h"

typedef struct {
    char label[HOST_NAME_SIZE + 16]; // always with its port, so that one server has one label
    Hosts hosts;
    uint16_t port;
} Destination;

// Reads HOST[:PORT], and looks the host up.
bool destination_find(const char *text, Destination *destination, Error *error);

// One that was not found gives a transport too, which reaches nobody.
Transport *destination_dialler(const Destination *destination);

// The server's status, which the caller frees. NULL on error.
char *destination_ask(const Destination *destination, Error *error);
