// What a map has on the land near its railway. The file is read again for this, up to three times,
// so that what lies far from the track takes no memory.
#pragma once

#include "load/context/warnings.h"
#include "load/input/format.h"
#include "load/land/corridor.h"
#include "load/osm/projection.h"

// Features are whole, and in an order that ids have no part in. A FEATURE_SEA is a coastline. A map
// with more than the limit gives none, and a warning.
bool land_gather(Features *features, Input *input, Format format, const Projection *projection,
                 const Corridor *corridor, Warnings *warnings, Error *error);
