#pragma once

#include "host/config.h"

// Returns the exit status.
int replay_run(const Config *config);
