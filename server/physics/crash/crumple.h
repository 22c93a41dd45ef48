// From an impact to dents: shares its energy out along a train, and runs the frames that it starts.
#pragma once

#include "physics/step/step.h"

// What one train takes of an accident.
typedef struct {
    uint32_t vehicle; // the row of the one that is struck
    Vec2 from;        // from its centre: x toward the train's front, y to the left
    double energy_j;
} Impact;

// The mass behind a blow to one vehicle, given by its row.
double crumple_felt_mass_kg(const Fleet *fleet, const Train *train, uint32_t vehicle);
// Starts the frames of the vehicles that the impact reaches.
void crumple_begin(Fleet *fleet, Train *train, Impact impact);
// Runs every frame that has not yet settled.
void crumple_step(Fleet *fleet);
