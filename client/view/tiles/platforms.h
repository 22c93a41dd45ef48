// Platforms, drawn where the server has people stand on them.
#pragma once

#include "view/geometry/space.h"
#include "view/terrain/terrain.h"
#include "world/world.h"

// A place on the platform's surface, this share of the way along it, facing the track. False where
// there is no room for a platform.
bool platform_spot(Terrain *terrain, const Track *track, const Platform *platform, double share,
                   Axes *spot);

// What something takes up of a platform's surface.
typedef struct {
    Axes middle;
    Vec2 half_m;
} Footprint;

typedef ARRAY(Footprint) Footprints;

#define POLE_HALF_M ((Vec2){0.08, 0.08})

// Appends its shelter's benches, each with its column.
void platform_benches(Terrain *terrain, const Track *track, const Platform *platform,
                      Footprints *footprints);
