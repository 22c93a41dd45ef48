// `railhead-server import`: writes a map as a world file.
#pragma once

#include "host/config.h"

// Returns the exit status.
int import_run(const Config *config);
