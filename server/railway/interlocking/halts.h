// The halts of a path: its own stops and turns, and the boundaries along its track.
#pragma once

#include "railway/interlocking/path.h"

// The first halt beyond a place, and the one at it.
Halt path_halt_after(const Paths *paths, const Path *path, double at_m);
Halt path_halt_at(const Paths *paths, const Path *path, double at_m);

// The path's own halt at its end, which is added if there is none.
Halt *path_end_halt(const Paths *paths, Path *path);

// Has the train stop and reverse there.
void path_turn(Paths *paths, Path *path);

// The next at which the train has to stop, or NULL.
Halt *path_next_stop(const Path *path);

// Whether any of a range lies in a fouling zone.
bool path_fouls(const Paths *paths, const Path *path, double from_m, double to_m);

// Whether a train that stood here would be foul of other track.
static inline bool path_fouls_at(const Paths *paths, const Path *path, double at_m) {
    return path_fouls(paths, path, at_m - path->length_m, at_m);
}

static inline bool halt_exists(Halt halt) {
    return halt.at_m < INFINITY;
}

// Visits each halt beyond a place.
#define HALTS_AFTER(halt, paths, path, after_m)                                \
    for (Halt halt = path_halt_after(paths, path, after_m); halt_exists(halt); \
         (halt) = path_halt_after(paths, path, (halt).at_m))

// The same from the first that the head has not passed.
#define HALTS_UNPASSED(halt, paths, path) \
    HALTS_AFTER (halt, paths, path, (path)->passed_m - 2 * PATH_SLOP_M)
