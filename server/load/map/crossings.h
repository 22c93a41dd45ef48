// Where tracks on different levels cross in plan.
#pragma once

#include "load/map/network.h"

typedef struct {
    uint32_t edge;
    double share; // of the way from its first end
} EdgePoint;

typedef struct {
    EdgePoint upper;
    EdgePoint lower;
} Crossing;

typedef ARRAY(Crossing) Crossings;

// No edge may be longer than `longest_m`. The caller frees the result.
Crossings crossings_find(const Network *network, double longest_m);
