// /healthz, /metrics and /status.json. They are served on a thread of their own from a copy of the
// figures, so no request can delay a tick, and a server whose ticks have stopped can still say so.
#pragma once

#include "host/monitor/vitals.h"

#define HTTP_DEFAULT_PORT 27601

typedef struct Http Http;

// Reads ADDR:PORT, where either may be left out. With no ADDR it is loopback.
bool http_parse_address(const char *text, NetAddress *address, Error *error);

// Port 0 takes a free one, and `address` then says which. NULL on error.
Http *http_start(NetAddress *address, Error *error);
void http_stop(Http *http);

// Takes `status` over. The server counts as healthy for as long as these calls keep coming.
void http_publish(Http *http, const Vitals *vitals, json_t *status);
