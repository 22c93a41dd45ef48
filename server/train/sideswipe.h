// Whether two trains touch body to body, in a fouling zone or a pinch, where oriented boxes decide.
// Where a world has no pinches, tracks that only cross in plan never meet.
#pragma once

#include "train/touch.h"

// Two vehicles, by their rows, whose bodies overlap in a fouling zone.
typedef struct {
    double depth_m;      // 0 when there are none
    JunctionId junction; // null at a pinch
    uint32_t vehicles[2];
    Vec2 others[2]; // where each has the other's centre: x toward its train's front, y to the left
} Sideswipe;

// The deepest overlap, were the vehicles to go on for `ahead_s`. The two may be one train.
Sideswipe trains_sideswipe(Fleet *fleet, const Train *one, const Train *other, double ahead_s);

// A train that this one lies in or on, which may be itself; or NULL.
const Train *train_overlapped(Fleet *fleet, const Train *train);
