// From the cab to the pace of an arcade train.
#pragma once

#include "physics/step/goal.h"

// Turns the request or the levers into a goal, and a rate at which the engine closes on it. For
// a sleeping train, says whether another call would change anything.
bool arcade_control(Fleet *fleet, Train *train);
