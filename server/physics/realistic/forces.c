#include "physics/realistic/forces.h"

#include "physics/realistic/kernels.h"

#define CUT_OUT_MPS 0.5f // power fades over this much above a locomotive's top speed

static float grip_at(const Step *step, float speed_mps) {
    return (float)adhesion_limit(step->fleet->world->adhesion, fabsf(speed_mps));
}

static Motors motors_of(const Step *step, const StockModel *model, float driven_weight_n,
                        float speed_mps) {
    const float fade = CLAMP(1 - (speed_mps - model->max_speed_mps) / CUT_OUT_MPS, 0, 1);
    return (Motors){effort_table_force_n(model->tractive_effort, speed_mps) * fade,
                    effort_table_force_n(model->dynamic_brake, speed_mps),
                    grip_at(step, speed_mps) * driven_weight_n};
}

Loads forces_of_running(const Step *step, Train *train, Motors *motors) {
    const Vehicles *vehicles = &step->fleet->vehicles;
    const float *speed_mps = vehicles->speed_mps + train->first;
    Loads loads =
        step->physics->kernels->set_running_forces(step->fleet, train, grip_at(step, *speed_mps));
    loads.loco_mps = speed_mps[train->makeup.loco];
    for (uint32_t i = train->makeup.loco; i < train->makeup.after_locos; i++) {
        const Formation *formation = train_formation(step->fleet, train);
        const StockModel *model = physics_model(step->physics, FORMATION_AT(formation, stock, i));
        motors[i] = (Motors){0};
        if (model->tractive_effort != NULL) {
            motors[i] = motors_of(step, model, FORMATION_AT(formation, driven_weight_n, i),
                                  fabsf(speed_mps[i]));
            loads.effort_n += motors[i].effort_n;
            loads.traction_n += MINIMUM(motors[i].effort_n, motors[i].grip_n);
            loads.full_dynamic_n += MINIMUM(motors[i].dynamic_n, motors[i].grip_n);
        }
    }
    return loads;
}

// The locomotive's own brake and the train's work the same cylinder.
static float loco_brake_n(const Step *step, const Train *train, uint32_t place) {
    const Vehicles *vehicles = &step->fleet->vehicles;
    const uint32_t i = train->first + place;
    if (train->motion.loco_brake <= vehicles->cylinder[i] ||
        !stock_is_powered(fleet_stock(step->fleet, i))) {
        return 0;
    }
    const Formation *formation = train_formation(step->fleet, train);
    const float full_n = FORMATION_AT(formation, brake_n, place);
    const float grip_n =
        grip_at(step, vehicles->speed_mps[i]) * FORMATION_AT(formation, weight_n, place);
    return MINIMUM(train->motion.loco_brake * full_n, grip_n) -
           MINIMUM(vehicles->cylinder[i] * full_n, grip_n);
}

void forces_of_locomotives(const Step *step, const Train *train, const Loads *loads,
                           const Motors *motors) {
    Vehicles *vehicles = &step->fleet->vehicles;
    const Motion *motion = &train->motion;
    for (uint32_t place = train->makeup.loco; place < train->makeup.after_locos; place++) {
        const Motors own = motors[place];
        vehicles->drive_n[train->first + place] +=
            CLAMP(motion->power * own.effort_n, -own.grip_n, own.grip_n);
        const float hold_n = MINIMUM(motion->dynamic_brake * own.dynamic_n, own.grip_n) +
                             loco_brake_n(step, train, place);
        if (motion->rolling) {
            vehicles->drive_n[train->first + place] -= loads_direction(loads) * hold_n;
        } else {
            vehicles->hold_n[train->first + place] += hold_n;
        }
    }
}

bool forces_are_held(const Vehicles *vehicles, const Train *train) {
    float ahead_n = 0;
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        if (fabsf(vehicles->drive_n[i] + ahead_n - vehicles->coupler_n[i]) > vehicles->hold_n[i]) {
            return false;
        }
        ahead_n = vehicles->coupler_n[i];
    }
    return true;
}
