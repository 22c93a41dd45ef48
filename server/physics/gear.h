// Buffers and draw gear: the force for a deflection, with its hysteresis. Private to the module.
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
// stroke and 1 MN at the end of the draw gear's. `sense` is 1 in tension and -1 in compression.
static inline GearForce gear_standard_force(float sense, float deflection_m) {
    const float linear = 5e6f + 1e6f * sense;
    const float cubic = 1.85e8f + 0.65e8f * sense;
    const float loading_n = deflection_m * (linear + cubic * deflection_m * deflection_m);
    return (GearForce){loading_n, 0.3f * loading_n};
}

static inline float gear_stroke_m(const GearTable *table, bool tension) {
    if (table != NULL) {
        return table->stroke_m;
    }
    return tension ? DRAW_STROKE_M : BUFFER_STROKE_M;
}
