// The vehicles that have crashed. An undamaged vehicle has no entry, and so costs nothing.
#pragma once

#include "train/vehicles.h"
#include "world/dents.h"

typedef struct {
    VehicleId vehicle;
    Dents dents;
} Damage;

typedef ARRAY(Damage) Damages; // in order of vehicle id

// NULL for a vehicle that has none.
Damage *damages_find(const Damages *damages, VehicleId vehicle);

// Finds the vehicle's entry, or makes a blank one. The others may move in memory.
Damage *damages_add(Damages *damages, VehicleId vehicle);
void damages_remove(Damages *damages, VehicleId vehicle);
