// A good driver. It knows what gravity and resistance are doing to the train, so it sets the very
// force that gives the acceleration wanted, and has no error to build up and hunt with.
#pragma once

#include "physics/realistic/loads.h"

// The levers that a good driver would set for the train's goal, until the next look.
Levers governor_drive(const Train *train, const Loads *loads, float interval_s);

// Moves the levers in the cab to match.
void levers_show(Cab *cab, Levers levers);
