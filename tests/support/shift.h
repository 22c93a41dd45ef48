// A bot that takes jobs in a Game, one after another.
#pragma once

#include "support/game.h"
#include "support/worker.h"

#define SHIFT_LONGEST_S 5400

// It gives its commands as the game's actor.
Worker game_worker(Game *game);

// Works until the actor has no job or the time is up, and says whether the job was done.
bool game_work(Game *game, double limit_s);

// Lets time pass until a job of the kind can be accepted, the Nth on offer. False if none can soon.
bool game_accept(Game *game, const char *kind, uint32_t n);

typedef struct {
    uint32_t done;
    uint32_t left;
    uint32_t stuck;
} Shifts;

// For so long, takes any job and does it, or by chance walks out on it half way. Afterwards all its
// stock has had time to go.
Shifts game_work_carelessly(Game *game, Random *random, double duration_s);

extern const char *const shift_kinds[3];
