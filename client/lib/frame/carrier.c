#include "lib/frame/carrier.h"

Carrier vehicle_carrier(const Stock *stock, const rh_vehicle *vehicle) {
    const rh_pose *body = &vehicle->body;
    const VehiclePose pose = {.centre = {body->x, body->y, body->z},
                              .heading = vec2_at_angle((90 - body->heading_deg) * RAD_PER_DEG),
                              .gradient = body->gradient};
    Carrier carrier = carrier_make(vehicle->id, stock, vehicle->flipped, &pose, vehicle->speed_mps);
    carrier.open_doors = (vehicle->doors_open[0] ? 1U : 0) | (vehicle->doors_open[1] ? 2U : 0);
    return carrier;
}
