// Where on the Earth trains keep left.
#pragma once

#include "world/world.h"

// The side that is usual at a place, for a kind of track.
KeepSide country_side(MapOrigin place, TrackKind kind);
