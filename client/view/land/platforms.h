// A world says along which track a platform lies. It is built on the side that has more room.
#pragma once

#include "view/gfx/space.h"
#include "view/land/terrain.h"
#include "world/world.h"

#define PLATFORM_SIGNS 2

// Where the name boards stand, on the platform's surface and facing the track. Returns how many
// there is room for.
uint32_t platform_signs(Terrain *terrain, const Track *track, const Platform *platform,
                        Axes signs[PLATFORM_SIGNS]);
