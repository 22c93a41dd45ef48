// `railhead-server export`: a save's present layout as a world file.
#pragma once

#include "host/config.h"

int export_run(const Config *config);
