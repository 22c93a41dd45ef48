// Bakes the land round a map's railway into the world's atlas.
#pragma once

#include "load/context/warnings.h"
#include "load/elevation/elevation.h"
#include "load/input/format.h"

typedef struct {
    Input *input; // the map, or NULL if it has nothing but the railway
    Format format;
    const Projection *projection;
    Elevation *elevation; // or NULL
} LandSources;

// With neither source it does nothing, and the land stays made up.
bool land_bake(World *world, const LandSources *sources, Warnings *warnings, Error *error);
