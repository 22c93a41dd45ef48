// In a large world nothing of a train is in the cache when its turn comes. This asks for it while
// the trains before it are attended to, and changes no result.
#pragma once

#include "railway/duty/state.h"

// Each of these steps follows the pointers that the one before it has fetched.
#define PREFETCH_STEPS 6

// Takes one step for each of the trains that come next. `due` holds their slots, from `next` on;
// start with `next` at -PREFETCH_STEPS.
void prefetch_ahead(const Railway *railway, const Slots *due, int64_t next);
