#include "physics/arcade/move.h"

#include "physics/arcade/chains.h"
#include "physics/crash/accident.h"

#define BISECTIONS 24

#define FRICTION_MPS2 0.25f
#define FRICTION_FULL_MPS 4.0f // below this, friction falls with speed
#define DETACHED_FRICTION_MPS2 0.2f
#define DETACHED_LEAST_SHARE 0.25f // without a floor, a wagon would never quite stop
#define DETACHED_FREE_TICKS (ARCADE_FREE_S * TICK_HZ)
#define DETACHED_FULL_TICKS (6 * TICK_HZ)

#define BRAKE_LAG_TICKS 6.0f // from one wagon to the next
#define BRAKE_LAG_WHOLE_TICKS 72.0f

// The distances in one train's move. Vehicles count from 0.
typedef struct {
    Vehicles *vehicles;
    const Train *train;
    uint32_t immovable;
    double *moved_m;
} Move;

// Behind a vehicle, with the moves so far.
static double gap_now_m(const Move *move, uint32_t ahead) {
    return move->vehicles->gap_m[move->train->first + ahead] +
           (move->moved_m[ahead] - move->moved_m[ahead + 1]);
}

static void rebound(const Move *move, uint32_t ahead) {
    Vehicles *vehicles = move->vehicles;
    const uint32_t first = move->train->first;
    const bool behind_loco = ahead >= move->train->makeup.loco;
    const uint32_t tractor = first + (behind_loco ? ahead : ahead + 1);
    const uint32_t trailer = first + (behind_loco ? ahead + 1 : ahead);
    const float relative_mps = vehicles->speed_mps[tractor] + vehicles->deferred_mps[tractor] -
                               vehicles->speed_mps[trailer] - vehicles->deferred_mps[trailer];
    if (behind_loco ? relative_mps >= 0 : relative_mps <= 0) {
        return;
    }
    const float impulse_n_s = -(1 + RESTITUTION) * relative_mps /
                              (vehicles->inverse_mass[tractor] + vehicles->inverse_mass[trailer]);
    vehicles->speed_mps[trailer] -= impulse_n_s * vehicles->inverse_mass[trailer];
    if (tractor != first + move->immovable) {
        vehicles->deferred_mps[tractor] += impulse_n_s * vehicles->inverse_mass[tractor];
    }
    vehicles->coupler_n[first + ahead] -= fabsf(impulse_n_s) / STEP_S;
}

static void move_vehicle(Move *move, uint32_t vehicle, double speed_mps) {
    move->moved_m[vehicle] = speed_mps * TICK_S;
    if (speed_mps == 0 || vehicle == (speed_mps > 0 ? 0 : move->train->count - 1)) {
        return;
    }
    const uint32_t ahead = speed_mps > 0 ? vehicle - 1 : vehicle;
    const bool was_apart = move->vehicles->gap_m[move->train->first + ahead] > TOUCHING_M;
    if (gap_now_m(move, ahead) >= (was_apart ? 2 * TOUCHING_M : 0)) {
        return;
    }
    double free_s = 0;
    double overlapping_s = TICK_S;
    for (uint32_t i = 0; i < BISECTIONS; i++) {
        const double tried_s = (free_s + overlapping_s) / 2;
        move->moved_m[vehicle] = speed_mps * tried_s;
        *(gap_now_m(move, ahead) < 0 ? &overlapping_s : &free_s) = tried_s;
    }
    move->moved_m[vehicle] = speed_mps * free_s;
    rebound(move, ahead);
}

static float friction_mps2(const Train *train, float speed_mps) {
    const float share = MINIMUM(fabsf(speed_mps) / FRICTION_FULL_MPS, 1);
    if (train->ability.powered) {
        return FRICTION_MPS2 * share;
    }
    const uint32_t ticks = MAXIMUM(train->motion.detached_ticks, DETACHED_FREE_TICKS);
    return DETACHED_FRICTION_MPS2 * MAXIMUM(share, DETACHED_LEAST_SHARE) *
           (float)(ticks - DETACHED_FREE_TICKS) / (DETACHED_FULL_TICKS - DETACHED_FREE_TICKS);
}

static void apply_forces(Vehicles *vehicles, const Train *train) {
    const Motion *motion = &train->motion;
    const uint32_t loco = train->first + train->makeup.loco;
    const float lag_ticks = MINIMUM(BRAKE_LAG_TICKS, BRAKE_LAG_WHOLE_TICKS / (float)train->count);
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        float *speed_mps = &vehicles->speed_mps[i];
        if (i == loco && train->ability.powered) {
            *speed_mps = approach(*speed_mps, motion->goal_mps, motion->engine_mps2 * STEP_S);
            continue;
        }
        const uint32_t away = i > loco ? i - loco : loco - i;
        const bool braking = (float)motion->slowing_ticks > lag_ticks * (float)away &&
                             (motion->goal_mps - *speed_mps) * *speed_mps < 0;
        const float friction = friction_mps2(train, *speed_mps);
        const float slowing_mps2 = braking ? MAXIMUM(motion->slowing_mps2, friction) : friction;
        *speed_mps = approach(*speed_mps, 0, slowing_mps2 * STEP_S);
    }
}

static bool is_at_rest(const Vehicles *vehicles, const Train *train) {
    bool resting = train->motion.goal_mps == 0 || !train->ability.powered;
    for (uint32_t i = train->first; resting && i <= train_last(train); i++) {
        resting = vehicles->speed_mps[i] == 0 && vehicles->deferred_mps[i] == 0;
    }
    return resting;
}

void arcade_move(const Step *step, Train *train) {
    Fleet *fleet = step->fleet;
    Vehicles *vehicles = &fleet->vehicles;
    double moved_m[CONSIST_MAX];
    memset(moved_m, 0, train->count * sizeof *moved_m);
    Move move = {vehicles, train, arcade_immovable(fleet, train), moved_m};
    double total_mps = 0;
    for (uint32_t i = 0; i < train->count; i++) {
        total_mps += vehicles->speed_mps[train->first + i];
    }
    for (uint32_t i = 0; i < train->count; i++) {
        const uint32_t vehicle = total_mps >= 0 ? i : train->count - 1 - i;
        move_vehicle(&move, vehicle, vehicles->speed_mps[train->first + vehicle]);
    }
    for (uint32_t i = 0; i + 1 < train->count; i++) {
        vehicles->gap_m[train->first + i] = (float)gap_now_m(&move, i);
    }
    apply_forces(vehicles, train);
    if (!train->ability.powered && train->motion.detached_ticks < DETACHED_FULL_TICKS) {
        train->motion.detached_ticks++;
    }
    train->motion.asleep = is_at_rest(vehicles, train);
    accident_guard_move(step, train, move.moved_m[0], train_length_m(fleet, train));
}
