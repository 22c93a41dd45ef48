#include "physics/realistic/distant.h"

#include "physics/realistic/forces.h"
#include "physics/realistic/governor.h"
#include "physics/step/alignment.h"

#define DISTANT_S ((float)(DISTANT_TICKS * TICK_S))
#define LEAVING_MPS 3.0f // faster than this it may become a single body
#define RETURNING_MPS 2.0f
#define SPREAD_MOST_MPS 0.1f // between its vehicles
#define RETURN_MARGIN_M 200.0

// While its speed changes by less than this in a turn, it is left alone for some more.
#define STEADY_MPS 0.01f
#define STEADY_TURNS 15
#define FULL_POWER_STEADY_MPS 0.08f
#define FULL_POWER_TURNS 3

static bool is_in_bubble(const Fleet *fleet, const Train *train, double margin_m) {
    if (fleet->bubbles.centres.count == 0) {
        return false;
    }
    const Vec3 front = cursor_pose(fleet->world->track, NULL, trail_front(&train->trail)).at;
    return bubbles_reach(&fleet->bubbles, vec3_plan(front), train->trail.length_m + margin_m);
}

static void fill(float *column, const Train *train, float value) {
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        column[i] = value;
    }
}

static void set_speeds(Fleet *fleet, Train *train, float now_mps, float end_mps) {
    train->motion.body_mps = (now_mps + end_mps) / 2;
    train->motion.body_end_mps = end_mps;
    fill(fleet->vehicles.speed_mps, train, train->motion.body_mps);
}

// Under the power and dynamic brake that it has, and this force of its air brakes.
static float speed_after_mps(const Train *train, const Loads *loads, float brake_n, float time_s) {
    const Motion *motion = &train->motion;
    const float drive_n = loads->gravity_n + CLAMP(motion->power * loads->effort_n,
                                                   -loads->traction_n, loads->traction_n);
    const float hold_n =
        loads->resistance_n + motion->dynamic_brake * loads->full_dynamic_n + brake_n;
    const float mps_per_n = time_s / train->makeup.inertia_kg;
    return approach(loads->speed_mps + drive_n * mps_per_n, 0, hold_n * mps_per_n);
}

void distant_consider(const Step *step, Train *train, const Loads *loads) {
    Motion *motion = &train->motion;
    if (motion->company_turns == 0 && fabsf(loads->speed_mps) > LEAVING_MPS &&
        !motion->overridden && loads->most_mps - loads->least_mps < SPREAD_MOST_MPS &&
        !motion->couplings_busy && motion->loco_brake == 0 &&
        !is_in_bubble(step->fleet, train, RETURN_MARGIN_M)) {
        const uint32_t since_turn =
            squad_ticks_since_turn(step->fleet, ID_INDEX(train->id) / SQUAD_SLOTS, DISTANT_TICKS);
        const float left_s = (float)(DISTANT_TICKS - since_turn) * STEP_S;
        motion->distant = true;
        motion->idle_turns = 0;
        set_speeds(step->fleet, train, loads->speed_mps,
                   speed_after_mps(train, loads, loads->brake_n, left_s));
    }
}

// Every cylinder does the same. Returns the mean force that they give until the next turn.
static float work_brakes(Fleet *fleet, Train *train, const Loads *loads, float demand) {
    Motion *motion = &train->motion;
    if (demand == 0 && motion->pipe == 0 && !motion->brakes_moving) {
        return 0;
    }
    const float before = loads->full_brake_n > 0 ? loads->brake_n / loads->full_brake_n : 0;
    const float fill_s = train->makeup.brake_fill_s * (demand < before ? RELEASE_SLOWNESS : 1);
    const float level = approach(before, demand, DISTANT_S / fill_s);
    motion->pipe = demand;
    motion->brakes_moving = level != demand;
    fill(fleet->vehicles.pipe, train, demand);
    fill(fleet->vehicles.cylinder, train, level);
    return (before + level) / 2 * loads->full_brake_n;
}

bool distant_control(const Step *step, Train *train, GoalState goal) {
    Fleet *fleet = step->fleet;
    Motion *motion = &train->motion;
    if (goal == GOAL_NONE || motion->overridden || fabsf(motion->body_end_mps) < RETURNING_MPS ||
        !fleet->bubbles.simplify || is_in_bubble(fleet, train, 0)) {
        motion->distant = false;
        fill(fleet->vehicles.speed_mps, train, motion->body_end_mps);
        return false;
    }
    alignment_update(fleet, train);
    Motors motors[CONSIST_MAX];
    Loads loads = forces_of_running(step, train, motors);
    loads.speed_mps = motion->body_end_mps;
    const Levers levers = governor_drive(train, &loads, DISTANT_S);
    levers_show(&train->cab, levers);
    motion->power = approach(motion->power, levers.power, POWER_PER_S * DISTANT_S);
    motion->dynamic_brake =
        approach(motion->dynamic_brake, levers.dynamic_brake, DYNAMIC_BRAKE_PER_S * DISTANT_S);

    const float brake_n = work_brakes(fleet, train, &loads, levers.brake);
    const float change_mps = speed_after_mps(train, &loads, brake_n, DISTANT_S) - loads.speed_mps;
    const bool flat_out =
        fabsf(levers.power) == 1 &&
        fabsf(motion->goal_mps - loads.speed_mps) > (FULL_POWER_TURNS + 1) * FULL_POWER_STEADY_MPS;
    const bool steady = fabsf(change_mps) < (flat_out ? FULL_POWER_STEADY_MPS : STEADY_MPS) &&
                        motion->goal_s == 0 && levers.power == motion->power &&
                        !motion->brakes_moving;
    // At full power it is still gaining or losing, and will all the while.
    const uint8_t steady_turns = flat_out ? FULL_POWER_TURNS : STEADY_TURNS;
    motion->idle_turns = steady ? steady_turns : 0;
    const float turns = steady && flat_out ? FULL_POWER_TURNS + 1 : 1;
    set_speeds(fleet, train, loads.speed_mps, loads.speed_mps + change_mps * turns);
    return true;
}
