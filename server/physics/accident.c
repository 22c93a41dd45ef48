// Wrecks, and the two ways of leaving the rails.
#include "physics/step.h"

#define HARMLESS_MPS 1.5
#define HALF_DAMAGE_MPS 15.0 // above the harmless speed
#define DAMAGE_LEAST 0.001f

void accident_wreck(Fleet *fleet, Train *train, uint32_t vehicle, double speed_mps) {
    const double excess = MAXIMUM(speed_mps - HARMLESS_MPS, 0) / HALF_DAMAGE_MPS;
    float *damage = fleet->vehicles.damage;
    float share = (float)(excess * excess / (1 + excess * excess));
    for (uint32_t away = 0; share >= DAMAGE_LEAST; away++) {
        if (vehicle + away <= train_last(train)) {
            damage[vehicle + away] += (1 - damage[vehicle + away]) * share;
        }
        if (away > 0 && vehicle >= train->first + away) {
            damage[vehicle - away] += (1 - damage[vehicle - away]) * share;
        }
        share /= 2;
    }
    train_halt(fleet, train);
    train->wrecked = true;
    train->motion.asleep = true;
    train->cab = (Cab){.brake = 1, .reverser = train->cab.reverser};
}

static void derail(const Step *step, Train *train, uint32_t vehicle, const char *cause,
                   JunctionId junction) {
    const double speed_mps = fabsf(step->fleet->vehicles.speed_mps[vehicle]);
    ARRAY_PUSH(step->events, (Event){EVENT_DERAILMENT, train->id, .junction = junction,
                                     .cause = cause, .speed_mps = speed_mps});
    accident_wreck(step->fleet, train, vehicle, speed_mps);
}

void accident_derail_at_switch(const Step *step, Train *train, JunctionId junction) {
    const Track *track = step->fleet->world->track;
    const bool at_front = train_speed_mps(step->fleet, train) > 0 && train->trail.legs.count > 1 &&
                          ID_EQUAL(track_leg_end(track, train->trail.legs.items[1]), junction);
    derail(step, train, at_front ? train->first : train_last(train), "switch_run_through",
           junction);
}

void accident_guard_curve(const Step *step, Train *train) {
    const Vehicles *vehicles = &step->fleet->vehicles;
    if (accident_is_overspeed(step->fleet, train)) {
        uint32_t vehicle = train->first;
        while (vehicle < train_last(train) &&
               vehicles->bend_per_m[vehicle] < train->motion.sharpest_per_m) {
            vehicle++;
        }
        derail(step, train, vehicle, "overspeed", (JunctionId){0});
    }
}
