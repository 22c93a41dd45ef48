// How hard a train is braked, and how far it then runs.
#pragma once

#include "railway/duty/state.h"

#define HARMLESS_MPS 3.0 // a light wagon that is struck at this speed can still strike the next

// The rate that its driver, or protection, plans on for the level; and how long that takes to come.
double braking_planned_mps2(const Railway *railway, const Duty *duty);
double braking_reaction_s(const Railway *railway, const Duty *duty);

// Whether it can brake as it plans to on any gradient within its authority.
bool braking_is_ample(const Railway *railway, const Duty *duty, double planned_mps2);

// What the fall ahead leaves of that rate.
double braking_over_mps2(const Railway *railway, const Duty *duty, double planned_mps2,
                         double distance_m);

// How far it needs to stop as planned: from a speed; and from its own, with any train that trails
// it.
double braking_from_m(const Railway *railway, const Duty *duty, double speed_mps);
double braking_planned_m(const Railway *railway, const Duty *duty);

// The least that it can be relied on to stop in, with its brakes as far on as they are. `ability`
// is its own, or that of a part of it.
double braking_least_m(const Railway *railway, const Duty *duty, const TrainAbility *ability);

// How long wagons that have just been let go are still left to roll.
double braking_free_s(const Railway *railway, const Duty *duty, const TrainAbility *ability);
