// The two rules that keep the railway from gridlock. docs/railway.md gives the argument.
#pragma once

#include "railway/duty/state.h"

// The next place beyond `after_m` where the train can stand for as long as it takes and be in the
// way of no train that comes against it. Infinite when its path has none.
double refuge_after_m(const Railway *railway, const Path *path, double after_m);

// The first rule: there is an order in which the trains, one at a time, can each run to the refuge
// that they have booked. After a change to one train's path, this returns a train that would have
// to go both before and after it, or null if the rule still holds.
PathId order_conflict(Railway *railway, Duty *duty);

// The second rule: once they are all there, no ring of trains waits for one another, and the train
// can be got through its next `hops` refuges without making one. Returns a train of such a ring, or
// null.
PathId foresight_conflict(Railway *railway, Duty *duty, uint32_t hops);

// Whether the train could stand there with no other running against it or across it.
bool place_is_refuge(const Railway *railway, const Path *path, double at_m);
