#include "physics/realistic/control.h"

#include "physics/realistic/air_brake.h"
#include "physics/realistic/distant.h"
#include "physics/realistic/forces.h"
#include "physics/realistic/governor.h"
#include "physics/realistic/strain.h"
#include "physics/step/alignment.h"
#include "physics/step/goal.h"

// A cruising train is looked at only twice a second, unless it would by then be far onto other
// track.
#define IDLE_TURNS 4
#define UNKNOWN_TRACK_MOST_M 12.0
#define CRUISING_LEVER_CHANGE 0.02f
#define CRUISING_LEAST_MPS 3.0f

static Levers levers_in_cab(const Train *train) {
    const Cab *cab = &train->cab;
    if (cab->emergency) {
        return (Levers){.brake = EMERGENCY_BRAKE};
    }
    const float power = cab->throttle > 0 ? cab->throttle * (float)cab->reverser : 0;
    return (Levers){power, cab->brake, cab->loco_brake, cab->dynamic_brake};
}

static bool follows(const Motion *motion, Levers levers) {
    return motion->power == levers.power && motion->pipe == levers.brake &&
           motion->loco_brake == levers.loco_brake && motion->dynamic_brake == levers.dynamic_brake;
}

// Whether its controls would stay as they are, were the train left alone.
static bool is_content(const Train *train, GoalState goal) {
    const Motion *motion = &train->motion;
    if (goal == GOAL_NONE) {
        return follows(motion, levers_in_cab(train));
    }
    return motion->goal_mps == 0 && motion->power == 0 && motion->pipe >= HOLDING_BRAKE_LEAST;
}

// Under way with the governor barely moving the levers, and no air brake on.
static bool is_cruising(const Motion *motion, const Loads *loads, Levers levers) {
    return fabsf(levers.power - motion->power) < CRUISING_LEVER_CHANGE &&
           fabsf(levers.dynamic_brake - motion->dynamic_brake) < CRUISING_LEVER_CHANGE &&
           levers.brake == 0 && motion->loco_brake == 0 && !motion->brakes_moving &&
           !motion->couplings_busy && fabsf(loads->speed_mps) > CRUISING_LEAST_MPS;
}

static uint8_t idle_turns(const Train *train, float speed_mps) {
    const double known_m = speed_mps > 0 ? train->motion.alignment_high_m - train->travel_m
                                         : train->travel_m - train->motion.alignment_low_m;
    const double turns = (known_m + UNKNOWN_TRACK_MOST_M) / fabsf(speed_mps * CONTROL_S);
    return (uint8_t)CLAMP(turns, 0, IDLE_TURNS);
}

static void work_controls(const Step *step, Train *train, GoalState goal) {
    Fleet *fleet = step->fleet;
    Motion *motion = &train->motion;
    if (motion->couplings_busy) {
        strain_relax(fleet, train);
    }
    alignment_update(fleet, train);
    motion->prepared = true;
    if (motion->company_turns > 0) {
        motion->company_turns--;
    }

    Motors motors[CONSIST_MAX];
    const Loads loads = forces_of_running(step, train, motors);
    train->trail.length_m = train->makeup.bodies_m + loads.gaps_m; // sheds rounding errors
    const Levers levers =
        goal == GOAL_NONE ? levers_in_cab(train) : governor_drive(train, &loads, CONTROL_S);
    if (goal != GOAL_NONE && !motion->overridden) {
        levers_show(&train->cab, levers);
    }
    const bool settled = !motion->brakes_moving && follows(motion, levers);
    const bool cruising = goal == GOAL_KEPT && is_cruising(motion, &loads, levers);
    motion->idle_turns = cruising ? idle_turns(train, loads.speed_mps) : 0;
    motion->power = approach(motion->power, levers.power, POWER_PER_S * CONTROL_S);
    motion->dynamic_brake =
        approach(motion->dynamic_brake, levers.dynamic_brake, DYNAMIC_BRAKE_PER_S * CONTROL_S);
    motion->loco_brake =
        approach(motion->loco_brake, levers.loco_brake, LOCO_BRAKE_PER_S * CONTROL_S);
    forces_of_locomotives(step, train, &loads, motors);
    air_brake_work(step, train, levers.brake);

    motion->asleep = loads_are_still(&loads) && settled && is_content(train, goal) &&
                     forces_are_held(&fleet->vehicles, train);
    if (fleet->bubbles.simplify && goal != GOAL_NONE) {
        distant_consider(step, train, &loads);
    }
}

bool realistic_control(const Step *step, Train *train) {
    Motion *motion = &train->motion;
    const GoalState goal =
        goal_follow(step->fleet, train, motion->distant ? DISTANT_TICKS : CONTROL_TICKS);
    if (motion->asleep && is_content(train, goal)) {
        // Nothing has changed.
    } else if (goal == GOAL_KEPT && motion->idle_turns > 0) {
        motion->idle_turns--;
    } else if (!motion->distant || !distant_control(step, train, goal)) {
        work_controls(step, train, goal);
    }
    return goal_has_timers(train, goal);
}
