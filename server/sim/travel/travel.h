// Passengers in the simulation. Each of these does nothing in a world that has none.
#pragma once

#include "sim/state/state.h"

// NULL for a world without passengers.
Travel *travel_create(const World *world);
void travel_free(Travel *travel);
void travel_archive(Archive *archive, Sim *sim);

// After the trains have moved, with the events of the step.
void travel_step(Sim *sim);

// Before the train goes.
void travel_leave_train(Sim *sim, const Train *train);

// Once all else is of the next edition.
void travel_adopt(Sim *sim, const Succession *succession);

// Says which invariant is broken, or gives NULL.
const char *travel_audit(const Sim *sim);
