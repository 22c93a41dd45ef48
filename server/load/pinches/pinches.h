// Maps hold tracks that run into one another with no junction to say so: crossovers drawn across
// each other, lines traced too close, flyovers with no room for a ramp.
#pragma once

#include "world/world.h"

// Finds them, so that the interlocking can keep trains apart there.
void pinches_add(World *world);
