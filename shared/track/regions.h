// The parts of a network within which a train can get from anywhere to anywhere and back, keeping
// to one-way tracks and reversing on the others. A train that leaves its region cannot return.
#pragma once

#include "track/graph.h"

ID_TYPE(RegionId);

// One id for each leg, none above the number of legs. The caller frees the array.
RegionId *track_regions(const Track *track);
