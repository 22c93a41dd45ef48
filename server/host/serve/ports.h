// Where players reach the server: ENet's UDP port, and the TCP port of the page and its WebSocket.
#pragma once

#include "host/settings/config.h"
#include "web/listener.h"

// A zeroed one is closed.
typedef struct {
    NetAddress enet;
    NetAddress web;
    bool wants_web;
    Proxies proxies;

    Transport *transport; // of both
    Gate *gate;
    WebPage *page;
    WebListener *listener; // NULL if there is no web
} Ports;

// Reads the settings and opens nothing, so that a mistake shows before a world is loaded.
bool ports_plan(Ports *ports, const Config *config, Error *error);

// Close them after an error too.
bool ports_open(Ports *ports, const Config *config, Error *error);
void ports_close(Ports *ports);

void ports_announce(const Ports *ports, const Config *config);
