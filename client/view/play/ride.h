// The vehicle that the player rides with. Coupling renames a train, lengthens it and may turn it
// end for end, but a vehicle keeps its id, and so the view stays where it was.
#pragma once

#include "base/base.h"
#include "lib/api/railhead.h"

// Zeroed, it has no vehicle yet.
typedef struct {
    uint32_t vehicle;
    // As it was last seen.
    char train[NAME_SIZE];
    double seen_s;
    bool flipped;
    int32_t facing;
    uint32_t place; // behind the leading vehicle
} Ride;

// The train that has the vehicle now, or NULL.
const rh_train *ride_find_train(const Ride *ride, const rh_frame *frame);

// Takes the train's leading vehicle if it has none of them, or if `facing` has been changed. Turns
// `facing` if the train has been turned. Returns how many places back its vehicle has moved.
int32_t ride_update(Ride *ride, const rh_train *train, double time_s, int32_t *facing);
