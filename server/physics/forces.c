// The forces on each vehicle, other than its couplers'.
#include "physics/realistic.h"

#define CURVE_RESISTANCE_M (6.116f / (float)GRAVITY_MPS2) // times weight and bend: 6116/R N a tonne
#define HANDBRAKE_PER_WEIGHT 0.06f
#define CUT_OUT_MPS 0.5f // power fades over this much above a locomotive's top speed

static float grip_at(const Step *step, float speed_mps) {
    return (float)adhesion_limit(step->fleet->world->adhesion, fabsf(speed_mps));
}

static Motors motors_of(const Step *step, uint32_t vehicle) {
    const Stock *stock = fleet_stock(step->fleet, vehicle);
    const float speed_mps = fabsf(step->fleet->vehicles.speed_mps[vehicle]);
    const double fade = CLAMP(1 - (speed_mps - stock->max_speed_mps) / CUT_OUT_MPS, 0, 1);
    return (Motors){
        (float)(effort_at(&stock->tractive_effort, speed_mps) * fade),
        (float)effort_at(&stock->dynamic_brake, speed_mps),
        (float)(grip_at(step, speed_mps) * stock->mass_kg * GRAVITY_MPS2 * stock->driven_share)};
}

static void add_motors(Loads *loads, Motors motors) {
    loads->effort_n += motors.effort_n;
    loads->traction_n += MINIMUM(motors.effort_n, motors.grip_n);
    loads->full_dynamic_n += MINIMUM(motors.dynamic_n, motors.grip_n);
}

static float brake_force_n(const StockModel *model, float level, float grip) {
    return MINIMUM(level * model->brake_n, grip * model->weight_n);
}

Loads forces_of_running(const Step *step, const Train *train) {
    Vehicles *vehicles = &step->fleet->vehicles;
    const float grip = grip_at(step, vehicles->speed_mps[train->first]);
    float momentum_n_s = 0;
    Loads loads = {.loco_mps = vehicles->speed_mps[train->first + train->makeup.loco],
                   .least_mps = INFINITY,
                   .most_mps = -INFINITY};
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        const StockModel *model = physics_model(step->physics, vehicles->stock[i]);
        const float signed_mps = vehicles->speed_mps[i];
        const float speed_mps = fabsf(signed_mps);
        const float per_weight = CURVE_RESISTANCE_M * vehicles->bend_per_m[i] +
                                 (vehicles->handbrake[i] ? HANDBRAKE_PER_WEIGHT : 0);
        const float resistance_n =
            model->resistance_n[0] + per_weight * model->weight_n +
            speed_mps * (model->resistance_n[1] + speed_mps * model->resistance_n[2]);
        const float brake_n = brake_force_n(model, vehicles->cylinder[i], grip);
        const float gravity_n = 0 - model->weight_n * vehicles->slope[i];
        vehicles->drive_n[i] = gravity_n;
        vehicles->hold_n[i] = MAXIMUM(resistance_n, 0) + brake_n;

        loads.least_mps = MINIMUM(loads.least_mps, signed_mps);
        loads.most_mps = MAXIMUM(loads.most_mps, signed_mps);
        momentum_n_s += model->inertia_kg * signed_mps;
        loads.gravity_n += gravity_n;
        loads.resistance_n += resistance_n;
        loads.brake_n += brake_n;
        loads.full_brake_n += brake_force_n(model, 1, grip);
    }
    for (uint32_t i = train->makeup.loco; i < train->makeup.after_locos; i++) {
        if (physics_model(step->physics, vehicles->stock[train->first + i])->powered) {
            step->physics->motors[i] = motors_of(step, train->first + i);
            add_motors(&loads, step->physics->motors[i]);
        }
    }
    loads.speed_mps = momentum_n_s / train->makeup.inertia_kg;
    return loads;
}

void forces_of_locomotives(const Step *step, const Train *train) {
    Vehicles *vehicles = &step->fleet->vehicles;
    const Motion *motion = &train->motion;
    for (uint32_t place = train->makeup.loco; place < train->makeup.after_locos; place++) {
        const uint32_t i = train->first + place;
        const StockModel *model = physics_model(step->physics, vehicles->stock[i]);
        if (!model->powered) {
            continue;
        }
        const Motors motors = step->physics->motors[place];
        vehicles->drive_n[i] +=
            CLAMP(motion->power * motors.effort_n, -motors.grip_n, motors.grip_n);
        vehicles->hold_n[i] += MINIMUM(motion->dynamic_brake * motors.dynamic_n, motors.grip_n);
        // The locomotive's own brake and the train's work the same cylinder.
        if (motion->loco_brake > vehicles->cylinder[i]) {
            const float grip = grip_at(step, vehicles->speed_mps[i]);
            vehicles->hold_n[i] += brake_force_n(model, motion->loco_brake, grip) -
                                   brake_force_n(model, vehicles->cylinder[i], grip);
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
