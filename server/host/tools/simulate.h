// `railhead-server simulate`: the same simulation with no network and no waiting.
#pragma once

#include "host/settings/config.h"

// Returns the exit status.
int simulate_run(const Config *config);
