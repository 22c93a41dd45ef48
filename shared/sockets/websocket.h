// One end of an open WebSocket that carries the game: each message is a channel byte and a packet.
// It never blocks, and what it holds is bounded both ways.
#pragma once

#include "net/transport.h"
#include "sockets/framer.h"

#define WEBSOCKET_PATH "/ws"
#define WEBSOCKET_OUTPUT_MAX (256U << 10) // beyond what the system buffers

typedef struct WebSocket WebSocket;

// Takes over a socket that does not block. `early` is what was read along with the HTTP header.
WebSocket *websocket_create(int socket, FramerEnd end, const uint8_t *early, uint32_t early_size);
void websocket_free(WebSocket *websocket);

int websocket_socket(const WebSocket *websocket);

// Reads once, and returns how much came.
uint32_t websocket_read(WebSocket *websocket, double now_s);

// Sets all but the peer and the address. A status, asked or given, is a NET_QUERY. Once it has
// ended, every call gives NET_LOST. The bytes last until the next read.
bool websocket_next(WebSocket *websocket, double now_s, NetEvent *event);

// A packet of CHANNEL_STATE is dropped while the line is backed up.
void websocket_send(WebSocket *websocket, Channel channel, const uint8_t *bytes, uint32_t size,
                    double now_s);

// A client asks with an empty text.
void websocket_send_status(WebSocket *websocket, const char *text);

// Writes what the socket will take, and returns how much that was.
uint32_t websocket_flush(WebSocket *websocket, double now_s);

// What has been sent still leaves, at the next flushes.
void websocket_close(WebSocket *websocket);

// The far end has hung up, or is not worth waiting for.
bool websocket_is_over(const WebSocket *websocket);

PeerFigures websocket_figures(const WebSocket *websocket);
