// What the targets share: small worlds, and ways to use what a parser has accepted.
#pragma once

#include "sim/sim.h"
#include "support/scratch.h"

#define EXERCISED_TRACK_MAX_M 3e4 // beyond it a run is merely slow

// Between them they have a little of everything.
typedef enum {
    FIXTURE_LOOP, // realistic physics, and no protection
    FIXTURE_YARD, // arcade physics, a slip and a turntable
    FIXTURE_COUNT,
} Fixture;

// Each is loaded once, and lasts.
const World *fixture_world(Fixture fixture);
Sim *fixture_sim(Fixture fixture);

// Steps a little, and checks all that must hold.
void exercise_sim(Sim *sim, uint32_t ticks);

// Two players take turns at blank lines. Says whether every line was parsed.
bool exercise_script(Sim *sim, const uint8_t *bytes, uint32_t size, uint32_t ticks_max);

// A world that loads must also run, and reach a client. Frees it, and says whether there
// was one.
bool exercise_world(World *world);
