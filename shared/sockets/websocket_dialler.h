// A native client's transport over a WebSocket.
#pragma once

#include "sockets/destination.h"

Transport *websocket_dialler(const Destination *server);

// The server's status, which the caller frees. NULL on error.
char *websocket_ask(const Destination *server, Error *error);
