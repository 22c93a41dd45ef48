// `railhead-server serve`: the libuv loop that ticks a world for its players.
#pragma once

#include "host/settings/config.h"

// Runs until SIGTERM, SIGINT or SIGHUP, and returns the exit status.
int serve_run(const Config *config);
