// The way to a server, by whichever transport its name asks for.
#pragma once

#include "net/transport.h"
#include "sockets/destination.h"

// One that was not found gives a transport too, which is not to be connected.
Transport *destination_dialler(const Destination *destination);

// The server's status, which the caller frees. NULL on error.
char *destination_ask(const Destination *destination, Error *error);
