// What the tests of people on foot share.
#pragma once

#include "support/game.h"

// The player must be on foot.
const Person *person_of(const Sim *sim, const char *name);

// Where a place is against a vehicle: x toward its train's front, y to the left and z up.
Vec3 place_against(Vec3 place, Vec3 centre, double heading_deg);

// The same for a player and a vehicle, worked out from the simulation's trace alone.
Vec3 person_against(const Sim *sim, const char *name, uint32_t vehicle);
