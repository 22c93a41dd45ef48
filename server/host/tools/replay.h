// `railhead-server replay`: runs the history that a save keeps, and tells what was done.
#pragma once

#include "host/settings/config.h"

// Returns the exit status.
int replay_run(const Config *config);
