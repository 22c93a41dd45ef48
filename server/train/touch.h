// Whether two trains touch: buffer to buffer along the track, or body to body in a fouling zone or
// a pinch. Where a world has no pinches, tracks that only cross in plan never meet.
#pragma once

#include "train/fleet.h"

typedef enum {
    END_FRONT,
    END_REAR,
} TrainEnd;

// A place `inside_m` within one end of a train, facing out.
Cursor train_end_cursor(const Track *track, const Train *train, TrainEnd end, double inside_m);

// What lies beyond one end of a train.
typedef struct {
    Train *train; // whose end faces it, which may be the same train; or NULL
    TrainEnd end; // of that train
    bool buffer_stop;
    double gap_m; // negative when buffers are pressed in
} Facing;

// The nearest thing within `reach_m`, along the switches as they lie.
Facing train_facing(Fleet *fleet, const Train *train, TrainEnd end, double reach_m);

// Whether the two cover any of the same track. They may be one train, which then laps itself.
bool trains_share_track(const Fleet *fleet, const Train *one, const Train *other);

// A train that this one lies in or on, which may be itself; or NULL.
const Train *train_overlapped(Fleet *fleet, const Train *train);

// Two vehicles, by their rows, whose bodies overlap in a fouling zone.
typedef struct {
    double depth_m;      // 0 when there are none
    JunctionId junction; // null at a pinch
    uint32_t vehicles[2];
    Vec2 others[2]; // where each has the other's centre: x toward its train's front, y to the left
} Sideswipe;

// The deepest overlap, were the vehicles to go on for `ahead_s`. The two may be one train.
Sideswipe trains_sideswipe(Fleet *fleet, const Train *one, const Train *other, double ahead_s);

static inline uint32_t train_end_vehicle(const Train *train, TrainEnd end) {
    return end == END_FRONT ? train->first : train_last(train);
}

// Turns a speed toward the front into a speed outward from this end.
static inline float train_end_sign(TrainEnd end) {
    return end == END_FRONT ? 1.0f : -1.0f;
}
