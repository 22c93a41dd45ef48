// The slope and the bend under the middle of each vehicle. They hold until some vehicle passes from
// one piece of track to the next, which on open line is seldom.
#pragma once

#include "physics/step/step.h"

static inline bool alignment_is_stale(const Train *train) {
    const Motion *motion = &train->motion;
    return !motion->prepared || train->travel_m < motion->alignment_low_m ||
           train->travel_m > motion->alignment_high_m;
}

// Brings the slope and bend under each vehicle up to date.
void alignment_update(Fleet *fleet, Train *train);
