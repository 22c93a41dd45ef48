#include "people/carrier.h"

#define NARROW_DECK_HALF_M 0.6 // on a bonnet, a boiler or a tank
#define BELOW_M 2.0            // the rails, where one is under a vehicle and not beside it
#define ABOVE_M 5.2            // and on a bridge over it

double stock_roof_m(const Stock *stock) {
    const double length_m = stock->shape.length_m;
    switch (stock->body) {
    case BODY_TRAM:
        return 3.4;
    case BODY_STEAM:
    case BODY_TENDER:
        return 3.1;
    case BODY_SHUNTER:
        return 2.95;
    case BODY_OPEN_WAGON:
        return length_m < 9 ? 2.6 : 3.25;
    case BODY_FLAT:
        return length_m < 7.2 ? 2 : 3.85; // under logs, or containers
    case BODY_MULTIPLE_UNIT:
        return 3.76;
    default:
        return 3.9;
    }
}

Carrier carrier_make(uint32_t id, const Stock *stock, bool flipped, const VehiclePose *pose,
                     double speed_mps) {
    const bool narrow =
        stock->body == BODY_SHUNTER || stock->body == BODY_STEAM || stock->body == BODY_TANK;
    const double sign = flipped ? -1 : 1;
    return (Carrier){.id = id,
                     .flipped = flipped,
                     .centre = pose->centre,
                     .forward = vec2_scale(pose->heading, sign),
                     .gradient = pose->gradient * sign,
                     .velocity_mps = vec2_scale(pose->heading, speed_mps),
                     .half_length_m = stock->shape.length_m / 2,
                     .roof_m = stock_roof_m(stock),
                     .deck_half_width_m = narrow ? NARROW_DECK_HALF_M : DECK_HALF_WIDTH_M,
                     .saloon = stock_saloon(stock)};
}

const Carrier *carriers_find(const Carriers *carriers, uint32_t id) {
    ARRAY_EACH (const Carrier, carrier, carriers) {
        if (carrier->id == id) {
            return carrier;
        }
    }
    return NULL;
}

// People stand upright on a gradient, so the frame leans only along its length.
Vec3 carrier_to_world(const Carrier *carrier, Vec3 place) {
    if (carrier == NULL) {
        return place;
    }
    const Vec2 plan =
        vec2_add(vec3_plan(carrier->centre), vec2_rotate(vec3_plan(place), carrier->forward));
    return (Vec3){plan.x, plan.y, carrier->centre.z + carrier->gradient * place.x + place.z};
}

Vec3 carrier_from_world(const Carrier *carrier, Vec3 place) {
    if (carrier == NULL) {
        return place;
    }
    const Vec2 apart = vec2_subtract(vec3_plan(place), vec3_plan(carrier->centre));
    const double x = vec2_dot(carrier->forward, apart);
    return (Vec3){x, vec2_cross(carrier->forward, apart),
                  place.z - carrier->centre.z - carrier->gradient * x};
}

Vec2 carrier_forward(const Carrier *carrier) {
    return carrier != NULL ? carrier->forward : (Vec2){1, 0};
}

double carrier_relative_speed_mps(const Carrier *one, const Carrier *other) {
    const Vec2 rest = {0, 0};
    return vec2_distance(one != NULL ? one->velocity_mps : rest,
                         other != NULL ? other->velocity_mps : rest);
}

double carrier_distance_m(const Carrier *carrier, Vec3 place) {
    const Vec3 at = carrier_from_world(carrier, place);
    if (at.z < -BELOW_M || at.z > ABOVE_M) {
        return INFINITY;
    }
    return vec2_length((Vec2){MAXIMUM(fabs(at.x) - carrier->half_length_m, 0),
                              MAXIMUM(fabs(at.y) - VEHICLE_WIDTH_M / 2, 0)});
}
