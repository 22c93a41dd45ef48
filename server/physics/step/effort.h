// A curve of force by speed, with an index that makes looking it up quick.
#pragma once

#include "world/stock.h"

#define EFFORT_INDEX_MPS 128 // one entry for each m/s

// Up to a speed, the force is on a straight line through this point.
typedef struct {
    float up_to_mps;
    float force_n;
    float n_per_mps;
    float from_mps;
} EffortSegment;

typedef struct {
    uint32_t first_segment[EFFORT_INDEX_MPS];
    EffortSegment segments[]; // the last has no end
} EffortTable;

// The caller frees it.
EffortTable *effort_table_create(const EffortCurve *curve);

// As effort_at gives it, for a speed that is not negative.
static inline float effort_table_force_n(const EffortTable *table, float speed_mps) {
    const uint32_t entry =
        speed_mps < EFFORT_INDEX_MPS ? (uint32_t)speed_mps : EFFORT_INDEX_MPS - 1;
    const EffortSegment *segment = &table->segments[table->first_segment[entry]];
    while (speed_mps > segment->up_to_mps) {
        segment++;
    }
    return segment->force_n + (speed_mps - segment->from_mps) * segment->n_per_mps;
}
