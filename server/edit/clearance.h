// Keeps trains apart wherever edits have left two tracks too close. Private to the module.
#pragma once

#include "world/world.h"

// Gives an edition its pinches. In a world with no `keep_clear`, the tracks that its file has
// crossing are flyovers and stay so; all that builders bring about is kept clear.
void clearance_add(World *world, const World *before);
