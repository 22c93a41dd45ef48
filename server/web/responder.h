// Answers HTTP on the sockets that it is given: with the page's files, or by opening a WebSocket
// and handing that to the game. It has no thread, and never blocks.
#pragma once

#include "net/transport.h"
#include "sockets/gate.h"
#include "web/page.h"
#include "web/requester.h"
#include "web/visits.h"

#define RESPONDER_BATCH 32 // of sockets that it may be given between two runs
#define RESPONDER_SOCKETS_MAX (VISITS_MAX + 4U * RESPONDER_BATCH) // with those that are leaving

typedef struct Responder Responder;

// What it points to is borrowed.
typedef struct {
    const WebPage *page;
    Proxies proxies;
    Gate *gate;
    Transport *adapter; // from websocket_adapter_create
} ResponderConfig;

Responder *responder_create(const ResponderConfig *config);
void responder_free(Responder *responder);

// Takes the socket over.
void responder_accept(Responder *responder, int socket, NetAddress peer, double now_s);

// Returns how long it may be left, in milliseconds, unless its descriptor becomes readable.
uint32_t responder_run(Responder *responder, double now_s);
int responder_descriptor(const Responder *responder);
