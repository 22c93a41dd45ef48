// Lists the trains of a running world as a world file would.
#pragma once

#include "sim/sim.h"

// Replaces the trains that a world starts with by those of a simulation of it, each standing where
// it now is, with its service. Wrecks and the trains of a timetable are left out. So is any that
// a file could not place again, and the count of those is returned.
uint32_t muster_trains(World *world, const Sim *sim);
