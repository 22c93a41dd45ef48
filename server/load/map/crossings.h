// Where tracks on different levels cross in plan.
#pragma once

#include "load/map/network.h"

#define CLEARANCE_M 6.5 // from rail to rail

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

double edge_point_height_m(const Network *network, EdgePoint point);
double crossing_gap_m(const Network *network, const Crossing *crossing);

// Those with too little room for a train.
uint32_t crossings_count_low(const Network *network, const Crossings *crossings);
