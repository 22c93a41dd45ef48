// The vehicles that have crashed. An undamaged vehicle has no entry, and so costs nothing.
#pragma once

#include "train/vehicles.h"
#include "world/dents.h"

#define FRAME_SPRINGS 96

// A body that is still crumpling, in the vehicle's own axes. physics/crash/frame.c works it.
typedef struct {
    float at_m[DENT_POINTS][3];
    float motion_m[DENT_POINTS][3]; // the running total, by which a point moves in each step
    float strain_m[DENT_POINTS];
    float mobility[DENT_POINTS]; // 0 for a point that is held
    float rest_m[FRAME_SPRINGS]; // 0 for a spring that has snapped
    float yield_m[FRAME_SPRINGS];
    float harm; // the vehicle's damage so far
    uint32_t ticks;
} Frame;

typedef struct {
    VehicleId vehicle;
    Dents dents;
    Frame *frame; // owned; NULL once it has settled
} Damage;

typedef ARRAY(Damage) Damages; // in order of vehicle id

// NULL for a vehicle that has none.
Damage *damages_find(const Damages *damages, VehicleId vehicle);

// Finds the vehicle's entry, or makes a blank one. The others may move in memory.
Damage *damages_add(Damages *damages, VehicleId vehicle);
void damages_remove(Damages *damages, VehicleId vehicle);
void damages_free(Damages *damages);
