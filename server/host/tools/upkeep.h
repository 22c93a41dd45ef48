// The subcommands that look after a data folder. Each returns its exit status.
#pragma once

#include "host/settings/config.h"

int backup_run(const Config *config);
int restore_run(const Config *config);
int reset_run(const Config *config);
