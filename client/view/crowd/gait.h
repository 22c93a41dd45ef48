// All that is needed to draw a passenger.
#pragma once

#include "base/base.h"

typedef struct {
    uint32_t look; // a random number, from which their build and clothes follow
    Vec3 feet;
    double facing_rad;
    double speed_mps;
    double walked_m;
    double presence; // from 0 to 1, as they come into sight and go out of it
    bool is_seated;
} Gait;

// Turns toward a direction, as fast as people do.
static inline void gait_turn(Gait *gait, double toward_rad, double elapsed_s) {
    gait->facing_rad += remainder(toward_rad - gait->facing_rad, 2 * PI) * fmin(7 * elapsed_s, 1);
}

// To a place, facing the way of a brisk step.
static inline void gait_move(Gait *gait, Vec3 feet, double elapsed_s) {
    const Vec2 step = vec2_subtract(vec3_plan(feet), vec3_plan(gait->feet));
    const double step_m = vec2_length(step);
    gait->feet = feet;
    gait->walked_m += step_m;
    gait->speed_mps += (step_m / elapsed_s - gait->speed_mps) * fmin(8 * elapsed_s, 1);
    if (step_m > 0.4 * elapsed_s) {
        gait_turn(gait, vec2_angle(step), elapsed_s);
    }
}
