// Couplings at their limits. An overloaded coupler stores up how far its elastic energy is above
// that at its breaking force, lets the store fade, and snaps when it is too much.
#pragma once

#include "physics/step/step.h"

// Holds buffers at the end of their stroke, and strains overloaded couplers. Says whether one has
// had too much.
bool strain_check(const Step *step, Train *train);
// Lets strain fade, and shortens couplings that were made long.
void strain_relax(Fleet *fleet, Train *train);
// Parts a train at its most strained coupler, unless it is crushed. Trains may move in memory.
void strain_snap(const Step *step, Train *train);
