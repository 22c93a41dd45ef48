// Makes and frees a simulation.
#pragma once

#include "sim/sim.h"

// With no trains, and no railway yet.
Sim *sim_create_empty(const World *world);
