// The player's own panel: the newest word from the server, with what the player has done since.
#pragma once

#include "lib/state.h"

// A command has been queued.
void cab_foresee(rh_client *client, const Command *command, uint64_t sequence);

// It has been answered.
void cab_settle(rh_client *client, uint64_t sequence, bool ok, uint64_t tick);

void cab_take_seat(rh_client *client, const char *train);
