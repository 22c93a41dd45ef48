#include "physics/arcade/control.h"

#define REVIEW_TICKS (2 * TICK_HZ)
#define SLOWING_TICKS_MOST (2 * TICK_HZ) // by then the last wagon brakes
#define REVIEW_S 2.0f
#define FULL_POWER_MPS2 0.8f
#define FULL_BRAKE_MPS2 ((float)ARCADE_BRAKING_MPS2)
#define LESSER_BRAKE 0.5f // of full service: the locomotive's, the dynamic brake and handbrakes
#define HOLDING_BRAKE 0.5f
#define CRAWL_MPS 0.05f
#define CRAWL_STOP_MPS2 0.2f

// Closing on the goal means slowing down, for now at least.
static bool is_slowing(const Motion *motion, float speed_mps) {
    return (motion->goal_mps - speed_mps) * speed_mps < 0;
}

static void follow_request(Motion *motion, GoalState state, float speed_mps) {
    const float change_mps = fabsf(motion->goal_mps - speed_mps);
    if (state == GOAL_FRESH) {
        if (motion->goal_s == 0) {
            motion->goal_s =
                change_mps / (is_slowing(motion, speed_mps) ? FULL_BRAKE_MPS2 : FULL_POWER_MPS2);
        }
        motion->engine_mps2 = change_mps / MAXIMUM(motion->goal_s, STEP_S);
        motion->review_ticks = REVIEW_TICKS;
    } else if (motion->asleep) {
        // There is nothing to review.
    } else if (motion->review_ticks <= 1) {
        motion->engine_mps2 = change_mps / MAXIMUM(motion->goal_s, REVIEW_S);
        motion->review_ticks = REVIEW_TICKS;
    } else {
        motion->review_ticks--;
    }
    // Wagons that run in would otherwise keep nudging it on, ever more slowly.
    if (motion->goal_mps == 0 && change_mps < CRAWL_MPS) {
        motion->engine_mps2 = MAXIMUM(motion->engine_mps2, CRAWL_STOP_MPS2);
    }
}

// Where the levers would have to be for the same effect.
static void show_levers(Cab *cab, const Motion *motion, float speed_mps) {
    const bool slowing = is_slowing(motion, speed_mps);
    const bool pulling = !slowing && motion->goal_mps != speed_mps;
    cab->throttle = pulling ? MINIMUM(motion->engine_mps2 / FULL_POWER_MPS2, 1) : 0;
    cab->brake = slowing ? MINIMUM(motion->engine_mps2 / FULL_BRAKE_MPS2, 1) : 0;
    cab->loco_brake = 0;
    cab->dynamic_brake = 0;
    if (pulling) {
        cab->reverser = motion->goal_mps > 0 ? REVERSER_FORWARD : REVERSER_REVERSE;
    } else if (speed_mps == 0) {
        cab->brake = HOLDING_BRAKE;
    }
}

static float lever_brake(const Fleet *fleet, const Train *train) {
    const Cab *cab = &train->cab;
    float lesser = fleet->vehicles.handbrake[train->first] ? 1 : 0;
    if (train->ability.powered) {
        lesser = MAXIMUM(lesser, MAXIMUM(cab->loco_brake, cab->dynamic_brake));
    }
    return cab->emergency ? EMERGENCY_BRAKE : MAXIMUM(cab->brake, lesser * LESSER_BRAKE);
}

// Any brake asks for a stop and the throttle for the top speed. With neither the speed is kept.
static void follow_levers(const Fleet *fleet, Train *train, float speed_mps) {
    Motion *motion = &train->motion;
    const float brake = lever_brake(fleet, train);
    motion->goal_mps = speed_mps;
    motion->engine_mps2 = 0;
    if (brake > 0) {
        motion->goal_mps = 0;
        motion->engine_mps2 = brake * FULL_BRAKE_MPS2;
    } else if (train->cab.throttle > 0 && train->cab.reverser != REVERSER_NEUTRAL) {
        motion->goal_mps = (float)train->cab.reverser * (float)train->ability.max_speed_mps;
        motion->engine_mps2 = train->cab.throttle * FULL_POWER_MPS2;
    }
}

// The wagons brake with the locomotive, and go on braking once it stands.
static void brake_wagons(Motion *motion, float speed_mps, bool stop_asked) {
    if (is_slowing(motion, speed_mps)) {
        motion->slowing_mps2 = motion->engine_mps2;
    } else if (stop_asked) {
        motion->slowing_mps2 = MAXIMUM(motion->slowing_mps2, HOLDING_BRAKE * FULL_BRAKE_MPS2);
    } else {
        motion->slowing_mps2 = 0;
    }
    motion->slowing_ticks =
        motion->slowing_mps2 > 0 ? MINIMUM(motion->slowing_ticks + 1, SLOWING_TICKS_MOST) : 0;
}

static void watch_start(const Fleet *fleet, Train *train, float speed_mps) {
    Motion *motion = &train->motion;
    const int32_t direction = train->ability.powered ? COMPARE(motion->goal_mps, 0) : 0;
    if (motion->starting != direction) {
        const bool from_rest = direction != 0 && speed_mps == 0 && train_is_stopped(fleet, train);
        motion->starting = from_rest ? direction : 0;
        motion->started = 0;
    }
    if (direction != 0) {
        motion->asleep = false;
    }
}

bool arcade_control(Fleet *fleet, Train *train) {
    Motion *motion = &train->motion;
    const float speed_mps = fleet->vehicles.speed_mps[train->first + train->makeup.loco];
    const GoalState state = goal_follow(fleet, train, 1);
    if (state == GOAL_NONE) {
        follow_levers(fleet, train, speed_mps);
    } else {
        follow_request(motion, state, speed_mps);
        if (!motion->overridden) {
            show_levers(&train->cab, motion, speed_mps);
        }
    }
    brake_wagons(motion, speed_mps,
                 motion->goal_mps == 0 && (state != GOAL_NONE || motion->engine_mps2 > 0));
    watch_start(fleet, train, speed_mps);
    return goal_has_timers(train, state) ||
           (motion->slowing_ticks > 0 && motion->slowing_ticks < SLOWING_TICKS_MOST);
}
