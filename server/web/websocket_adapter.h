// A server's transport over WebSockets, which are opened elsewhere and handed to it.
#pragma once

#include "sockets/websocket.h"

#define ADAPTER_WAITING_MAX 256 // handed over, and not yet polled

Transport *websocket_adapter_create(uint32_t max_players);

// Takes the WebSocket over. This alone may be called from another thread.
void websocket_adapter_adopt(Transport *transport, WebSocket *websocket, NetAddress address);
