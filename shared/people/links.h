// Links: the ways between the ground and a vehicle, or between two vehicles. One is open while the
// two move at nearly the same velocity.
#pragma once

#include "people/walker.h"

#define LINK_MOST_MPS 4.0
#define CLIMB_REACH_M 3.0

// How far below a roof one can still catch hold of it.
#define GRAB_M 1.5

static inline bool link_is_open(const Carrier *one, const Carrier *other) {
    return carrier_relative_speed_mps(one, other) <= LINK_MOST_MPS;
}

// Gives the walker another frame, and leaves them where they are. NULL is the ground.
void link_cross(Walker *walker, const Carrier *from, const Carrier *to);

// Each of the rest leaves the walker standing still.

// On top, at the centre.
void link_board(Walker *walker, const Carrier *from, const Carrier *to);

// At the nearest point of the vehicle's side, which the next steps climb.
void link_climb(Walker *walker, const Carrier *from, const Carrier *to);

// To the ground beside a vehicle, or to its platform.
void link_alight(Walker *walker, const Surroundings *around);

// To the nearest place that no train can reach.
void link_rescue(Walker *walker, const Surroundings *around, PlacedCause cause);

// The vehicle whose body fills this place in the world, or NULL.
const Carrier *link_obstacle(const Surroundings *around, Vec3 place);
