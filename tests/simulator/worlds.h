// The worlds that random players are let loose in. The caller frees each.
#pragma once

#include "world/world.h"

// A built-in world, a made-up network, a tangle of them, or now and then a small real map. Its
// physics is either model, and mostly it has protection.
World *worlds_choose(Random *random);

// A real map with traffic and protection, or NULL where the data is missing.
World *worlds_choose_map(Random *random, bool small);
