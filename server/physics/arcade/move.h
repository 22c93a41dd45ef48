// An arcade train's move, one vehicle at a time from the leading end, and then its forces.
#pragma once

#include "physics/step/step.h"

// The move with its collisions, and the forces.
void arcade_move(const Step *step, Train *train);
