// A client's transport on the browser's own WebSocket.
#pragma once

#include "net/transport.h"

Transport *websocket_dialler(const char *url);

// `listener` is called whenever any of them has something new to poll. A hidden page gets no frames
// and few timers, but it still gets this.
void websocket_set_listener(void (*listener)(void));
