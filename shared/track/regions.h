// The parts of a network within which a train can get from anywhere to anywhere and back, keeping
// to one-way tracks and reversing on the others. A train that leaves its region cannot return.
#pragma once

#include "track/graph.h"

ID_TYPE(RegionId);

// Owns its array. A region leads only to regions with lower ids, and none is above the number of
// legs.
typedef struct {
    RegionId *of_leg;
} Regions;

Regions regions_create(const Track *track);
void regions_free(Regions *regions);

static inline RegionId region_of(const Regions *regions, LegId leg) {
    return regions->of_leg[ID_INDEX(leg)];
}
