#include "view/roads/closures.h"

void closures_add(Closures *closures, Items rows, const Indices *crossings) {
    const Scene scene = {.items = rows};
    ARRAY_EACH (const uint32_t, crossing, crossings) {
        const RowItem *row = (const RowItem *)scene_find(&scene, ITEM_CROSSING, *crossing);
        for (uint32_t i = 0; i < CROSSING_CLOSURES; i++) {
            const double closed_s = (double)row_value(row, 2 * i);
            const double opened_s = (double)row_value(row, 2 * i + 1);
            if (closed_s > 0) {
                ARRAY_PUSH(closures, (Closure){closed_s, opened_s > 0 ? opened_s : INFINITY});
            }
        }
    }
}

double closures_held_s(const Closures *closures, double time_s) {
    double held_s = -1;
    ARRAY_EACH (const Closure, closure, closures) {
        if (time_s >= closure->closed_s && time_s < closure->opened_s + BARRIER_IS_UP_S) {
            held_s = MAXIMUM(held_s, time_s - closure->closed_s);
        }
    }
    return held_s;
}

double closures_lowered(const Closures *closures, double time_s) {
    double lowered = 0;
    ARRAY_EACH (const Closure, closure, closures) {
        const double down = smooth_step(BARRIER_LOWERS_S, BARRIER_IS_DOWN_S,
                                        fmin(time_s, closure->opened_s) - closure->closed_s);
        const double up = smooth_step(0, BARRIER_IS_UP_S, time_s - closure->opened_s);
        lowered = fmax(lowered, down * (1 - up));
    }
    return lowered;
}
