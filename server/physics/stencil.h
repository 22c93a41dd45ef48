// The stencil's two entries to Kernels, for the vector width being built. Private to the module.
#pragma once

#include "physics/kernels.h"
#include "physics/lanes.h"

void FOR_THIS_WIDTH(advance_squad)(const Step *step, SquadBits chosen, Leftovers *leftovers);
bool FOR_THIS_WIDTH(advance_vehicles)(const Step *step, Train *train);
