// Makes up trains and services for a network that has none.
#pragma once

#include "load/context/options.h"
#include "load/context/warnings.h"

// Adds `wanted` AI trains, or TRAFFIC_AUTO, and stations of its own where the world has too few.
// Warns when it places fewer than were wanted. `progress` may be NULL.
void traffic_add(World *world, int32_t wanted, uint64_t seed, LoadProgress *progress,
                 Warnings *warnings);
