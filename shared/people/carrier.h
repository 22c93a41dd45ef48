// A vehicle as people meet it: a box to keep out of, with a deck on top. Its frame has x to the
// vehicle's own front, y to its left and z up from the rails, so it is the same however the vehicle
// is coupled or turned.
#pragma once

#include "people/saloon.h"
#include "world/world.h"

#define DECK_HALF_WIDTH_M 1.2 // of all but the narrowest, and of what a jumper can catch

// How far a person keeps from a vehicle's centre line, and from its buffers. That closes the gaps
// within a train.
#define BODY_HALF_WIDTH_M (VEHICLE_WIDTH_M / 2 + 0.15)
#define BODY_END_M 0.3

typedef struct {
    uint32_t id;
    bool flipped; // its own front points to its train's rear
    Vec3 centre;
    Vec2 forward; // unit
    double gradient;
    Vec2 velocity_mps;
    double half_length_m; // over buffers
    double roof_m;
    double deck_half_width_m;
    Saloon saloon;
    uint32_t open_doors; // 1 for those on its own left, and 2 for its right
} Carrier;

typedef ARRAY(Carrier) Carriers;

// The pose and the speed are toward the front of the vehicle's train. The bogies are not read. Its
// doors are shut.
Carrier carrier_make(uint32_t id, const Stock *stock, bool flipped, const VehiclePose *pose,
                     double speed_mps);

// The height at which people walk on it, above the rails.
double stock_roof_m(const Stock *stock);

// NULL when there is none.
const Carrier *carriers_find(const Carriers *carriers, uint32_t id);

// In these four, a NULL carrier is the ground, whose frame is the world's.
Vec3 carrier_to_world(const Carrier *carrier, Vec3 place);
Vec3 carrier_from_world(const Carrier *carrier, Vec3 place);
Vec2 carrier_forward(const Carrier *carrier);
double carrier_relative_speed_mps(const Carrier *one, const Carrier *other);

// From a place in the world to the nearest part of the vehicle, in plan. It is infinite from
// another level.
double carrier_distance_m(const Carrier *carrier, Vec3 place);

// On the side that has this y.
static inline bool carrier_is_open(const Carrier *carrier, double y) {
    return carrier->saloon.places > 0 && (carrier->open_doors & (y > 0 ? 1U : 2U)) != 0;
}

// The deck ends where the body does, short of the buffers.
static inline double carrier_deck_half_length_m(const Carrier *carrier) {
    return MAXIMUM(carrier->half_length_m - 0.4, 0);
}
