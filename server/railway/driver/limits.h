// The speed limits along a path: those of the line, and those of curves too sharp for them.
#pragma once

#include "railway/duty/state.h"

// A limit that holds over a range of the path.
typedef struct {
    double from_m;
    double to_m;
    double speed_mps;
} Limit;

// A walk over the limits from a train's tail on, in order of span. It borrows the path.
typedef struct {
    const Railway *railway;
    const Path *path;
    double to_m;
    uint32_t span;
    uint32_t next; // 0 for the span's own limit, and then its curves
} LimitWalk;

LimitWalk limits_begin(const Railway *railway, const Path *path, double to_m);
bool limits_next(LimitWalk *walk, Limit *limit);

// The lowest limit under the train, its own top speed included. One holds until the tail clears it.
Limit limit_in_force(const Railway *railway, const Duty *duty, const Path *path);
