// `railhead-server check`: reports on a world or a map without running it.
#pragma once

#include "host/settings/config.h"

// Returns the exit status.
int check_run(const Config *config);
