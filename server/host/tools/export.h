// `railhead-server export`: a save's present layout as a world file.
#pragma once

#include "host/settings/config.h"

int export_run(const Config *config);
