// Which speed a train is being asked for.
#pragma once

#include "physics/step/step.h"

typedef enum {
    GOAL_NONE, // the levers are worked by hand
    GOAL_KEPT,
    GOAL_FRESH,
} GoalState;

// Takes up the request or override in force into the Motion, and lets `elapsed_ticks` pass.
GoalState goal_follow(Fleet *fleet, Train *train, uint32_t elapsed_ticks);

// Whether goal_follow has more to do even if nobody touches the cab.
static inline bool goal_has_timers(const Train *train, GoalState goal) {
    return train->cab.horn_ticks > 0 || train->motion.parted ||
           (goal != GOAL_NONE && train->motion.goal_s > 0);
}
