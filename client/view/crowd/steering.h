// People who walk round one another and round things, in plan. Each looks ahead for whom it would
// meet and gives way early; what overlap is left after the step is pushed apart.
#pragma once

#include "base/base.h"

#define PEDESTRIAN_RADIUS_M 0.24

// A box: furniture, or a standing vehicle.
typedef struct {
    Vec2 centre;
    Vec2 along; // unit
    Vec2 half_m;
} Obstacle;

typedef ARRAY(Obstacle) Obstacles;

typedef struct {
    Vec2 at;
    Vec2 velocity_mps;
    Vec2 goal;
    double pace_mps;
    double level_m; // those whose levels are a storey apart never meet
    bool is_rooted; // others walk round it, and it is not moved
} Pedestrian;

// Working memory. A zeroed one is ready.
typedef struct {
    ARRAY(Pedestrian *) pedestrians; // the caller lists them for each step
    ARRAY(uint32_t) cells;
    ARRAY(uint32_t) next;
} Steerage;

void steerage_free(Steerage *steerage);

// Moves each toward its goal, for no more than a tenth of a second.
void steerage_step(Steerage *steerage, double elapsed_s);

// Where to make for, on the way to a goal: that, or a corner of the first obstacle in the way.
Vec2 obstacles_waypoint(const Obstacles *obstacles, Vec2 from, Vec2 goal);

// The nearest place at which a pedestrian is clear of each in turn.
Vec2 obstacles_clear(const Obstacles *obstacles, Vec2 at);
