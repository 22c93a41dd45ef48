// What OpenStreetMap's tags say about the land.
#pragma once

#include "land/feature.h"
#include "load/osm/element.h"

typedef struct {
    FeatureKind kind; // FEATURE_SEA is a coastline, with the sea to its right
    Roof roof;
    double size_m; // 0 for a building that does not say
    RoadTraffic traffic;
    bool is_reversed; // its traffic goes against the order of its nodes
} LandTraits;

// False for a way or a relation that is nothing on the land, or is under it.
bool land_traits_read(const Element *element, LandTraits *traits);
