// The halts of a way: its own stops and turns, and the posts along its track.
#pragma once

#include "railway/interlocking/way.h"

// The first halt beyond a place, and the one at it.
Halt way_halt_after(const Ways *ways, const Way *way, double at_m);
Halt way_halt_at(const Ways *ways, const Way *way, double at_m);

// The way's own halt at its end, which is added if there is none.
Halt *way_end_halt(const Ways *ways, Way *way);

// Whether a train that stood here would be foul of other track.
bool way_fouls_at(const Ways *ways, const Way *way, double at_m);

static inline bool halt_exists(Halt halt) {
    return halt.at_m < INFINITY;
}

// Visits each halt beyond a place.
#define HALTS_AFTER(halt, ways, way, after_m)                               \
    for (Halt halt = way_halt_after(ways, way, after_m); halt_exists(halt); \
         (halt) = way_halt_after(ways, way, (halt).at_m))

// The same from the first that the head has not passed.
#define HALTS_UNPASSED(halt, ways, way) \
    HALTS_AFTER (halt, ways, way, (way)->passed_m - 2 * WAY_SLOP_M)
