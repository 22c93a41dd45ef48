// The forces on each vehicle, other than its couplers'.
#pragma once

#include "physics/realistic/loads.h"

// Sets each vehicle's drive and hold from gravity, resistance and its brakes, and sums them up.
// `motors` gets an entry at the place of each locomotive.
Loads forces_of_running(const Step *step, Train *train, Motors *motors);
// Adds what the locomotives give.
void forces_of_locomotives(const Step *step, const Train *train, const Loads *loads,
                           const Motors *motors);
// Whether the forces would leave every standing vehicle standing.
bool forces_are_held(const Vehicles *vehicles, const Train *train);
