// Platforms, drawn where the server has people stand on them.
#pragma once

#include "view/gfx/space.h"
#include "view/land/terrain.h"
#include "world/world.h"

// A place on the platform's surface, this share of the way along it, facing the track. False where
// there is no room for a platform.
bool platform_spot(Terrain *terrain, const Track *track, const Platform *platform, double share,
                   Axes *spot);
