// The parts of a network within which a train can get from anywhere to anywhere and back, keeping
// to one-way tracks and reversing on the others. A train that leaves its region cannot return.
#pragma once

#include "track/graph.h"

ID_TYPE(RegionId);

// Owns its arrays. A region leads only to regions with lower ids, and none is above the number of
// legs.
typedef struct {
    RegionId *of_leg;
    RegionId *lowest; // by region: the lowest that it leads to, or itself
} Regions;

Regions regions_create(const Track *track);
void regions_free(Regions *regions);

// False only where no path can lead from one leg to the other.
bool regions_may_lead(const Regions *regions, LegId from, LegId to);

static inline RegionId region_of(const Regions *regions, LegId leg) {
    return regions->of_leg[ID_INDEX(leg)];
}
