#include "physics/step/goal.h"

#define DOORS_SHUT_MPS 0.5

static bool is_leaving(const Fleet *fleet, const Train *train) {
    const Cab *cab = &train->cab;
    return (cab->request.active ? cab->request.speed_mps != 0 : cab->throttle > 0) ||
           fabs(train_speed_mps(fleet, train)) > DOORS_SHUT_MPS;
}

GoalState goal_follow(Fleet *fleet, Train *train, uint32_t elapsed_ticks) {
    Cab *cab = &train->cab;
    Motion *motion = &train->motion;
    cab->horn_ticks -= (uint8_t)MINIMUM(cab->horn_ticks, elapsed_ticks);
    if (cab->request.active && cab->request.fresh) {
        cab->emergency = false;
    }
    if (cab->doors != DOORS_SHUT && is_leaving(fleet, train)) {
        cab->doors = DOORS_SHUT;
        cab->doors_held = false;
    }
    if (motion->parted) {
        cab->emergency = true;
        cab->request.active = false;
        motion->parted = !train_is_stopped(fleet, train);
    }

    const SpeedRequest request = cab->override.active ? cab->override : cab->request;
    const bool fresh = request.fresh || motion->overridden != cab->override.active;
    motion->overridden = cab->override.active;
    cab->request.fresh = false;
    cab->override.fresh = false;
    if (!request.active || cab->emergency) {
        return GOAL_NONE;
    }
    if (!fresh) {
        motion->goal_s = approach(motion->goal_s, 0, (float)elapsed_ticks * STEP_S);
        return GOAL_KEPT;
    }
    motion->goal_mps = (float)request.speed_mps;
    motion->goal_s = (float)CLAMP(request.time_s, 0, 1e6);
    return GOAL_FRESH;
}
