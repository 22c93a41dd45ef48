// Which segments of a map's roads meet. A node is known by its place, so every form of one map
// gives the same net.
#pragma once

#include "land/feature.h"

// A segment in one direction.
ID_TYPE(StepId);

typedef ARRAY(StepId) Steps;

typedef struct {
    const Feature *road;
    Vec2 from;
    uint32_t node; // that it starts at
} Step;

// Owns its arrays, and borrows the features.
typedef struct {
    ARRAY(Step) steps; // in pairs, of which the first goes the way of its road
    Steps leaving;     // by node
    Indices firsts;    // of each node in that, and the end of the last
    bool *is_taken;    // by segment, for whoever walks the net
} RoadNet;

typedef bool RoadFilter(const Feature *road);

RoadNet road_net_make(const Features *features, RoadFilter *belongs);
void road_net_free(RoadNet *net);

// What it counts against going on along a step, besides the turn, in radians. Infinite forbids it.
typedef double StepCost(const void *context, const RoadNet *net, StepId next);

// The best way on that is not taken, or null. Where there is a choice it must be nearly straight.
StepId road_net_onward(const RoadNet *net, StepId step, StepCost *cost, const void *context);

static inline StepId step_reverse(StepId step) {
    return ID_AT(StepId, ID_INDEX(step) ^ 1);
}

static inline bool step_is_forward(StepId step) {
    return ID_INDEX(step) % 2 == 0;
}

static inline const Step *step_start(const RoadNet *net, StepId step) {
    return &net->steps.items[ID_INDEX(step)];
}

static inline const Step *step_end(const RoadNet *net, StepId step) {
    return step_start(net, step_reverse(step));
}

static inline Vec2 step_vector(const RoadNet *net, StepId step) {
    return vec2_subtract(step_end(net, step)->from, step_start(net, step)->from);
}

static inline bool *step_taken(const RoadNet *net, StepId step) {
    return &net->is_taken[ID_INDEX(step) / 2];
}

// Makes a row of steps lead the other way.
void steps_reverse(Steps *steps);

// Adds them as one part of an outline.
void steps_trace(const Steps *steps, const RoadNet *net, Outline *line);
