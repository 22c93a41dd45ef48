// Remembers who has lately sat in which cab, so that the log can name them after an accident.
#pragma once

#include "net/limit.h"
#include "sim/sim.h"

// A player's time in one cab.
typedef struct {
    char player[NAME_SIZE];
    char train[NAME_SIZE];
    double left_s; // in world time; infinite while they sit there
} Stint;

// A zeroed one remembers nobody.
typedef struct {
    ARRAY(Stint) stints; // oldest first
    double time_s;
    Bucket accidents;
} Blame;

void blame_free(Blame *blame);

// `train` is NULL for a player who now sits in none.
void blame_note_seat(Blame *blame, const char *player, const char *train);

// Call it after every step, which is also how it keeps the time.
void blame_log_accidents(Blame *blame, const Sim *sim, const Events *events);
