// Rings of trains that wait for one another: those that there are, and those that a change would
// make.
#pragma once

#include "railway/duty/state.h"

// Appends to the railway's clashes the paths that one would wait for.
typedef void ListAwaited(Railway *railway, const Path *path);

// A depth-first search for a ring through one path.
typedef struct {
    ListAwaited *list;
    uint32_t budget; // of paths to look at; when it runs out, no ring is found
    PathId first;    // of the ring: what the start waits for, or where the budget ran out
    PathId last;     // and what waits for the start
} RingSearch;

bool ring_find(Railway *railway, RingSearch *search, Path *start);

// The trains that one waits for now, each through the one before.
typedef struct {
    bool reaches;    // the train that was looked for
    bool standing;   // all of them up to that
    double called_s; // the earliest of their last arrivals
} Chain;

Chain chain_follow(const Railway *railway, const Duty *from, const Duty *to);
