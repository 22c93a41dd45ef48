// From the cab to the forces, ten times a second; and when a train may sleep.
#include "physics/realistic.h"

// How fast the equipment follows a lever, in full ranges.
#define POWER_PER_S 1.0f
#define DYNAMIC_BRAKE_PER_S 1.0f
#define LOCO_BRAKE_PER_S 0.5f

// A cruising train on even track is looked at only twice a second.
#define IDLE_TURNS 4
#define CRUISING_POWER_CHANGE 0.005f
#define CRUISING_LEAST_MPS 3.0f

static Levers levers_in_cab(const Train *train) {
    const Cab *cab = &train->cab;
    if (cab->emergency) {
        return (Levers){.brake = EMERGENCY_BRAKE};
    }
    const float power = cab->throttle > 0 ? cab->throttle * (float)cab->reverser : 0;
    return (Levers){power, cab->brake, cab->loco_brake, cab->dynamic_brake};
}

static void show_levers(Cab *cab, Levers levers) {
    cab->throttle = fabsf(levers.power);
    cab->brake = MINIMUM(levers.brake, 1);
    cab->loco_brake = levers.loco_brake;
    cab->dynamic_brake = levers.dynamic_brake;
    if (levers.power != 0) {
        cab->reverser = levers.power > 0 ? REVERSER_FORWARD : REVERSER_REVERSE;
    }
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

// Under way with the governor barely moving the throttle, and no brake on.
static bool is_cruising(const Motion *motion, const Loads *loads, Levers levers) {
    return fabsf(levers.power - motion->power) < CRUISING_POWER_CHANGE && levers.brake == 0 &&
           levers.dynamic_brake == 0 && motion->dynamic_brake == 0 && motion->loco_brake == 0 &&
           !motion->brakes_moving && !motion->couplings_busy &&
           fabsf(loads->speed_mps) > CRUISING_LEAST_MPS;
}

void realistic_control(const Step *step, Train *train) {
    Fleet *fleet = step->fleet;
    Motion *motion = &train->motion;
    const GoalState goal = goal_follow(fleet, train, CONTROL_TICKS);
    if (motion->asleep && is_content(train, goal)) {
        return;
    }
    if (goal == GOAL_KEPT && motion->idle_turns > 0 && survey_holds(train)) {
        motion->idle_turns--;
        return;
    }
    train->trail.length_m = train_length_m(fleet, train); // sheds what rounding has added up
    if (motion->couplings_busy) {
        strain_relax(fleet, train);
    }
    survey_train(fleet, train);
    motion->prepared = true;

    const Loads loads = forces_of_running(step, train);
    const Levers levers = goal == GOAL_NONE ? levers_in_cab(train) : governor_drive(train, &loads);
    if (goal != GOAL_NONE && !motion->overridden) {
        show_levers(&train->cab, levers);
    }
    const bool settled = !motion->brakes_moving && follows(motion, levers);
    motion->idle_turns = goal == GOAL_KEPT && is_cruising(motion, &loads, levers) ? IDLE_TURNS : 0;
    motion->power = approach(motion->power, levers.power, POWER_PER_S * CONTROL_S);
    motion->dynamic_brake =
        approach(motion->dynamic_brake, levers.dynamic_brake, DYNAMIC_BRAKE_PER_S * CONTROL_S);
    motion->loco_brake =
        approach(motion->loco_brake, levers.loco_brake, LOCO_BRAKE_PER_S * CONTROL_S);
    forces_of_locomotives(step, train);
    air_brake_work(step, train, levers.brake);

    motion->asleep = loads_are_still(&loads) && settled && is_content(train, goal) &&
                     forces_are_held(&fleet->vehicles, train);
}
