// The stencil's two entries to Kernels, for the vector width being built.
#pragma once

#include "physics/realistic/lanes.h"
#include "physics/realistic/loads.h"

void FOR_THIS_WIDTH(advance_squad)(const Step *step, SquadBits chosen, Leftovers *leftovers);
bool FOR_THIS_WIDTH(advance_vehicles)(const Step *step, Train *train);
