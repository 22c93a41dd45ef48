// Matches a whole sequence of stops to the track, by the Viterbi algorithm. After each stop a train
// is at one of that stop's berths, facing either way, or it is off the map; and the cheapest way
// into each of those states is kept. So the stops that follow decide which track a stop is on.
#pragma once

#include "load/match/sequences.h"
#include "load/match/sweep.h"

typedef struct State State;

// Working memory, for one sequence after another. It borrows the berths and the costs.
typedef struct {
    Berths *berths;
    Sweep sweep;
    Legs dead_ends; // the legs that lead nowhere, some of which leave the map
    const Member *member;
    bool is_thorough;
    ARRAY(State) states;
    Indices firsts; // by stop: where its states begin
    Legs legs;
    Indices links;
} Trellis;

Trellis trellis_create(Berths *berths, Costs *costs);
void trellis_free(Trellis *trellis);

// For both, the costs must be set for the member's line and shape. A doubtful chart misses a stop,
// breaks off or goes far out of its way.
Chart trellis_match(Trellis *trellis, const Member *member, bool *is_doubtful);

// Adds to the chosen links those that would make the chart enough better.
void trellis_choose_links(Trellis *trellis, const Member *member, Links *links);
