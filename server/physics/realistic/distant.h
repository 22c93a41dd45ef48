// Far from every player a train may be a single body, whose forces are summed twice a second or
// less. Its place is still moved in every tick and its gaps are kept, so it comes back with no
// jump. Starting, stopping and anything near enough to touch are left to the full model.
#pragma once

#include "physics/realistic/loads.h"
#include "physics/step/goal.h"

// Makes a train a single body, if it is far from every player and has nothing delicate to do.
void distant_consider(const Step *step, Train *train, const Loads *loads);
// Sets its speed until the next turn. False when it has become a row of vehicles again instead.
bool distant_control(const Step *step, Train *train, GoalState goal);
