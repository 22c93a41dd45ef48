// In a large world nothing of a train is in the cache when its turn comes. This asks for it while
// the trains before it are attended to, and changes no result.
#pragma once

#include "railway/state.h"

// Each of these steps follows the pointers that the one before it has fetched.
#define FETCH_STEPS 6

// Takes one step for each of the trains that come next. `due` holds their slots, from `next` on;
// start with `next` at -FETCH_STEPS.
void fetch_ahead(const Railway *railway, const Slots *due, int64_t next);
