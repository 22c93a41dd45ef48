#include "physics/step/effort.h"

EffortTable *effort_table_create(const EffortCurve *curve) {
    EffortTable *table =
        memory_zeroed(1, sizeof(EffortTable) + (curve->count + 1) * sizeof(EffortSegment));
    EffortPoint low = {0, effort_at(curve, 0)};
    for (uint32_t i = 0; i < curve->count; i++) {
        const EffortPoint high = curve->items[i];
        const double width_mps = high.speed_mps - low.speed_mps;
        const double n_per_mps = width_mps > 1e-9 ? (high.force_n - low.force_n) / width_mps : 0;
        table->segments[i] = (EffortSegment){(float)high.speed_mps, (float)low.force_n,
                                             (float)n_per_mps, (float)low.speed_mps};
        low = high;
    }
    table->segments[curve->count] = (EffortSegment){INFINITY, .force_n = (float)low.force_n};
    uint32_t segment = 0;
    for (uint32_t mps = 0; mps < EFFORT_INDEX_MPS; mps++) {
        while ((float)mps > table->segments[segment].up_to_mps) {
            segment++;
        }
        table->first_segment[mps] = segment;
    }
    return table;
}
