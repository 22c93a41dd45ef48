// `railhead-server import`: writes a map as a world file.
#pragma once

#include "host/settings/config.h"

// Returns the exit status.
int import_run(const Config *config);

// That `--output` is given, and would write over nothing but by `--force`.
bool import_check_output(const Config *config, Error *error);
