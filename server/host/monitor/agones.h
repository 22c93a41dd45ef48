// Tells an Agones sidecar that the server is ready, that it is well, and that it has ended. The
// calls run on the tick's loop, so they stop when ticks do.
#pragma once

#include "base/base.h"

#include <uv.h>

typedef struct Agones Agones;

// From AGONES_SDK_HTTP_PORT. It is 0 when that is not set.
bool agones_read_port(uint16_t *port, Error *error);

// Calls /ready until that is accepted, and then /health. NULL for port 0.
Agones *agones_start(uv_loop_t *loop, uint16_t port);

// Calls /shutdown, and frees all as the loop runs on, within two seconds.
void agones_finish(Agones *agones);
