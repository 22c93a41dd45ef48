#include "physics/arcade/chains.h"

#include "physics/step/bunch.h"

#define REEL_MPS 0.005f // a chain that shortened at once would jerk the wagons along

typedef struct {
    uint32_t loco;     // row
    uint32_t count;    // of vehicles beyond it
    int32_t direction; // in which the locomotive pulls this arm: 1 for the one behind it
} Arm;

static Arm arm_of(const Train *train, int32_t direction) {
    const uint32_t ahead = train->makeup.loco;
    return (Arm){train->first + ahead, direction > 0 ? train->count - 1 - ahead : ahead, direction};
}

static uint32_t arm_vehicle(Arm arm, uint32_t place) {
    return arm.direction > 0 ? arm.loco + place : arm.loco - place;
}

// How far too long the chain beyond a vehicle would be after the move.
static float chain_excess_m(const Vehicles *vehicles, Arm arm, uint32_t place) {
    const uint32_t ahead = arm_vehicle(arm, arm.direction > 0 ? place : place + 1);
    const float opening_mps = vehicles->speed_mps[ahead] - vehicles->speed_mps[ahead + 1];
    return vehicles->gap_m[ahead] - vehicles->slack_m[ahead] + opening_mps * STEP_S;
}

// Each wagon that is snatched into motion shares the momentum of all that is moving.
static void start_up(Vehicles *vehicles, Train *train) {
    Motion *motion = &train->motion;
    const Arm arm = arm_of(train, motion->starting);
    while (motion->started < arm.count && chain_excess_m(vehicles, arm, motion->started) > 0) {
        float moving_kg = 0;
        for (uint32_t place = 0; place <= motion->started; place++) {
            moving_kg += 1 / vehicles->inverse_mass[arm_vehicle(arm, place)];
        }
        const float next_kg = 1 / vehicles->inverse_mass[arm_vehicle(arm, ++motion->started)];
        const float shared_mps = vehicles->speed_mps[arm.loco] * moving_kg / (moving_kg + next_kg);
        for (uint32_t place = 0; place <= motion->started; place++) {
            vehicles->speed_mps[arm_vehicle(arm, place)] = shared_mps;
        }
    }
    if (motion->started == arm.count) {
        motion->starting = 0;
    }
}

// On a curve the chain lies at an angle to the tractor, half a vehicle's turn, and so is shorter.
static float chain_length_m(const Fleet *fleet, uint32_t tractor, uint32_t trailer) {
    const Stock *stock = fleet_stock(fleet, tractor);
    const float slack_m = coupling_slack_m(stock, fleet_stock(fleet, trailer));
    const float bend_per_m = fleet->vehicles.bend_per_m[tractor];
    if (bend_per_m == 0) {
        return slack_m;
    }
    const float cosine = (float)vec2_at_angle(bend_per_m * stock->shape.length_m / 2).x;
    const float shrink_m = MINIMUM(2 * CLAMP(1 - cosine - 0.001f, 0, 1), 0.9f);
    return slack_m - MINIMUM(shrink_m, slack_m / 2);
}

static void fit_chains(Fleet *fleet, Arm arm) {
    Vehicles *vehicles = &fleet->vehicles;
    const float reel_m = vehicles->speed_mps[arm.loco] != 0 ? REEL_MPS * STEP_S : 0;
    for (uint32_t place = 0; place < arm.count; place++) {
        const uint32_t tractor = arm_vehicle(arm, place);
        const uint32_t trailer = arm_vehicle(arm, place + 1);
        const uint32_t chain = MINIMUM(tractor, trailer);
        const float wanted_m = chain_length_m(fleet, tractor, trailer);
        const float reeled_m = MINIMUM(vehicles->slack_m[chain] - reel_m, vehicles->gap_m[chain]);
        vehicles->slack_m[chain] = MAXIMUM(wanted_m, reeled_m);
    }
}

static void pull_chains(Vehicles *vehicles, const Train *train, Arm arm) {
    const bool starting = train->motion.starting == arm.direction;
    for (uint32_t place = 0;
         place < (starting ? MINIMUM(train->motion.started, arm.count) : arm.count); place++) {
        const float excess_m = chain_excess_m(vehicles, arm, place);
        if (excess_m <= 0) {
            continue;
        }
        const uint32_t tractor = arm_vehicle(arm, place);
        const uint32_t trailer = arm_vehicle(arm, place + 1);
        const float yielding =
            place == 0 && train->ability.powered ? 0 : vehicles->inverse_mass[tractor];
        const float impulse_n_s = excess_m / STEP_S / (yielding + vehicles->inverse_mass[trailer]);
        const float forward_n_s = impulse_n_s * (float)arm.direction;
        vehicles->speed_mps[trailer] += forward_n_s * vehicles->inverse_mass[trailer];
        vehicles->speed_mps[tractor] -= forward_n_s * yielding;
        vehicles->coupler_n[MINIMUM(tractor, trailer)] = impulse_n_s / STEP_S;
    }
}

// Buffers that were already touching push instead of striking. Passed on as blows, one vehicle a
// step, a push would take seconds to reach the far end.
static void push_buffers(Fleet *fleet, const Train *train) {
    Vehicles *vehicles = &fleet->vehicles;
    float *speed_mps = vehicles->speed_mps + train->first;
    const float *inverse_mass = vehicles->inverse_mass + train->first;
    float room_mps[CONSIST_MAX];
    float before_mps[CONSIST_MAX];
    bool touching = false;
    for (uint32_t i = 0; i < train->count; i++) {
        const bool touches =
            i + 1 < train->count && vehicles->gap_m[train->first + i] <= TOUCHING_M;
        room_mps[i] = touches ? 0 : INFINITY;
        before_mps[i] = speed_mps[i];
        touching |= touches;
    }
    if (!touching) {
        return;
    }
    const uint32_t immovable = arcade_immovable(fleet, train);
    bunch_pool(speed_mps, inverse_mass, room_mps, train->count, immovable);

    // Each pair of buffers passed on what the vehicles beyond it gained.
    float *coupler_n = vehicles->coupler_n + train->first;
    float passed_n = 0;
    for (uint32_t i = 0; i < immovable && i + 1 < train->count; i++) {
        passed_n = room_mps[i] == 0
                       ? passed_n + (speed_mps[i] - before_mps[i]) / inverse_mass[i] / STEP_S
                       : 0;
        coupler_n[i] -= passed_n;
    }
    passed_n = 0;
    for (uint32_t i = train->count - 1; i > immovable; i--) {
        passed_n = room_mps[i - 1] == 0
                       ? passed_n + (before_mps[i] - speed_mps[i]) / inverse_mass[i] / STEP_S
                       : 0;
        coupler_n[i - 1] -= passed_n;
    }
}

void arcade_constrain(Fleet *fleet, Train *train) {
    Vehicles *vehicles = &fleet->vehicles;
    if (train->motion.starting != 0) {
        start_up(vehicles, train);
    }
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        vehicles->speed_mps[i] += vehicles->deferred_mps[i];
        vehicles->deferred_mps[i] = 0;
        vehicles->coupler_n[i] = 0;
    }
    for (int32_t direction = 1; direction >= -1; direction -= 2) {
        fit_chains(fleet, arm_of(train, direction));
        pull_chains(vehicles, train, arm_of(train, direction));
    }
    push_buffers(fleet, train);
}
