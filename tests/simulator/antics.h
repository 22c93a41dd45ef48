// What a random player types. The lines come from the command table, so a new command is tried
// without anyone adding it here.
#pragma once

#include "sim/sim.h"

#define PLAYER_COUNT 4

extern const char *const player_names[PLAYER_COUNT];

// Most of what a player types belongs to one of these for a while, so that it leads somewhere.
typedef enum {
    PASTIME_DRIVING,
    PASTIME_SHUNTING,
    PASTIME_RIDING,
    PASTIME_DISPATCHING,
    PASTIME_BUILDING,
    PASTIME_SABOTAGE, // all that might get round protection
    PASTIME_COUNT,
} Pastime;

typedef struct {
    const char *name;
    const char *seat; // the name of their train, or NULL
    Role role;
    Pastime pastime;
    bool moderates;
} Mood;

// The caller frees the line.
char *antics_line(Random *random, const Sim *sim, Mood mood);

static inline bool one_in(Random *random, uint32_t count) {
    return random_below(random, count) == 0;
}

// For what is asked in every tick.
static inline bool once_in_s(Random *random, double mean_s) {
    return one_in(random, (uint32_t)(mean_s * TICK_HZ));
}
