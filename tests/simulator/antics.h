// What a random player types. The lines come from the command table, so a new command is tried
// without anyone adding it here.
#pragma once

#include "sim/sim.h"

#define PLAYER_COUNT 4

extern const char *const player_names[PLAYER_COUNT];

// `seat` is the name of the player's train, or NULL. The caller frees the line.
char *antics_line(Random *random, const Sim *sim, const char *seat);

static inline bool one_in(Random *random, uint32_t count) {
    return random_below(random, count) == 0;
}
