// Buffers and draw gear: the force for a deflection, with its hysteresis.
#pragma once

#include "train/train.h"

#define BUFFER_STROKE_M 0.105f // of one vehicle's standard gear
#define DRAW_STROKE_M 0.055f
#define GEAR_SAMPLES 256

// Magnitudes, as the gear is pressed in and as it comes back.
typedef struct {
    float loading_n;
    float unloading_n;
} GearForce;

// A stock's own gear, sampled evenly over its stroke.
typedef struct {
    float stroke_m;
    GearForce samples[GEAR_SAMPLES + 1];
} GearTable;

// NULL for stock with standard gear. The caller frees it.
GearTable *gear_table_create(const Stock *stock);

// Two gears in series, either of which may be NULL. Past their stroke they stiffen to `rate`.
GearForce gear_pair_force(const GearTable *one, const GearTable *other, bool tension,
                          float deflection_m, float rate_n_per_m);

// Two standard gears in series. They stiffen as they go, to 1.95 MN at the end of the buffers'
// stroke and 1 MN at the end of the draw gear's.
#define BUFFERS_N_PER_M 4e6f
#define BUFFERS_N_PER_M3 1.2e8f
#define DRAW_N_PER_M 6e6f
#define DRAW_N_PER_M3 2.5e8f
#define UNLOADING_SHARE 0.3f

static inline float gear_stroke_m(const GearTable *table, bool tension) {
    if (table != NULL) {
        return table->stroke_m;
    }
    return tension ? DRAW_STROKE_M : BUFFER_STROKE_M;
}
