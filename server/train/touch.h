// Whether two trains touch along the track, buffer to buffer.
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

static inline uint32_t train_end_vehicle(const Train *train, TrainEnd end) {
    return end == END_FRONT ? train->first : train_last(train);
}

// Turns a speed toward the front into a speed outward from this end.
static inline float train_end_sign(TrainEnd end) {
    return end == END_FRONT ? 1.0f : -1.0f;
}
