// Wrecks, and the two ways of leaving the rails.
#pragma once

#include "physics/crash/crumple.h"

// What each of two bodies takes when they meet. One mass may be infinite.
double accident_energy_j(double one_kg, double other_kg, double speed_mps);
void accident_wreck(Fleet *fleet, Train *train, Impact impact);
// For a train that a move has taken through a switch set against it. `former_m` was its length.
void accident_meet_switch(const Step *step, Train *train, TrackMove move, double former_m);

// Whether it is far too fast for the curve that it was last known to be on.
static inline bool accident_is_overspeed(const Fleet *fleet, const Train *train) {
    const float speed_mps = fleet->vehicles.speed_mps[train->first];
    return speed_mps * speed_mps * train->motion.sharpest_per_m > CURVE_DERAILING_MPS2;
}

// Derails it if so.
void accident_guard_curve(const Step *step, Train *train);
// For a train under forces that no tick can follow. It is put back in shape, as a wreck.
void accident_crush(const Step *step, Train *train);

// A move that may end in an accident.
static inline void accident_guard_move(const Step *step, Train *train, double distance_m,
                                       double length_m) {
    if (!(fabs(distance_m) < SPEED_MOST_MPS * TICK_S && length_m > train->makeup.bodies_m / 4 &&
          length_m < train->trail.length_m + GAP_MOST_M)) {
        accident_crush(step, train);
        return;
    }
    const double former_m = train->trail.length_m;
    const TrackMove move = train_move(step->fleet, train, distance_m, length_m);
    if (!ID_IS_NULL(move.trailed)) {
        accident_meet_switch(step, train, move, former_m);
    }
}
