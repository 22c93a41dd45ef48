#include "view/crowd/doorways.h"

#define APPROACH_M 120.0 // before a platform, as far as the track there is straight
#define OFF_LINE_M 1.3
#define STANDING_MPS 0.15
#define OVERRUN_M 5.0 // a train that is further past the end is leaving
#define VESTIBULE_Y_M 0.7

static bool is_on_line(const Pavement *pavement, const Carrier *carrier, Spot *spot) {
    const double half_m = pavement->length_m / 2;
    const Vec2 centre = vec3_plan(carrier->centre);
    if (vec2_distance(vec3_plan(pavement_cut(pavement, half_m).edge), centre) >
        half_m + APPROACH_M) {
        return false;
    }
    *spot = pavement_spot(pavement, centre, half_m);
    const PavementCut cut = pavement_cut(pavement, spot->along_m);
    return fabs(spot->out_m + PLATFORM_EDGE_M) < OFF_LINE_M &&
           fabs(cut.edge.z - carrier->centre.z) < 3;
}

static void add_doorways(const Pavement *pavement, Car *car, Spot spot, Doorways *doorways) {
    const Carrier *carrier = &car->carrier;
    const double sense = vec2_dot(pavement_cut(pavement, spot.along_m).along, carrier->forward);
    for (uint32_t end = 0; end < 2 && carrier->saloon.places > 0; end++) {
        const Vec3 own = {(end ? 1 : -1) * carrier->saloon.door_x_m, copysign(VESTIBULE_Y_M, sense),
                          carrier->saloon.floor_m};
        const Vec3 inside = carrier_to_world(carrier, own);
        const double along_m = pavement_spot(pavement, vec3_plan(inside), spot.along_m).along_m;
        ARRAY_PUSH(doorways, (Doorway){car, end, along_m, inside,
                                       vec2_length(carrier->velocity_mps) < STANDING_MPS,
                                       carrier_is_open(carrier, own.y)});
    }
}

void doorways_find(const Pavement *pavement, const Cars *cars, Doorways *doorways) {
    double to_go_m = INFINITY; // for the leading end of what moves
    double sense = 0;
    doorways->count = 0;
    ARRAY_EACH (Car, car, cars) {
        Spot spot;
        if (!is_on_line(pavement, &car->carrier, &spot)) {
            continue;
        }
        add_doorways(pavement, car, spot, doorways);
        const double speed_mps =
            vec2_dot(pavement_cut(pavement, spot.along_m).along, car->carrier.velocity_mps);
        if (fabs(speed_mps) >= STANDING_MPS) {
            sense = copysign(1, speed_mps);
            to_go_m = fmin(to_go_m, (sense > 0 ? pavement->length_m - spot.along_m : spot.along_m) -
                                        car->carrier.half_length_m);
        }
    }
    uint32_t kept = 0;
    ARRAY_EACH (Doorway, doorway, doorways) {
        const bool is_leaving = !doorway->is_standing && to_go_m < -OVERRUN_M;
        doorway->along_m += doorway->is_standing || sense == 0 ? 0 : sense * fmax(to_go_m, 0);
        if (!is_leaving && doorway->along_m > 0 && doorway->along_m < pavement->length_m) {
            doorways->items[kept++] = *doorway;
        }
    }
    doorways->count = kept;
}

const Doorway *doorways_nearest(const Doorways *doorways, double along_m, bool only_open) {
    const Doorway *nearest = NULL;
    ARRAY_EACH (const Doorway, doorway, doorways) {
        if ((doorway->is_open || !only_open) &&
            (nearest == NULL ||
             fabs(doorway->along_m - along_m) < fabs(nearest->along_m - along_m))) {
            nearest = doorway;
        }
    }
    return nearest;
}
