#include "load/match/muddle.h"

#define REVERSALS_MAX 1
#define WINDING_MAX 2.0     // times the crow's flight
#define EXCESS_MAX_M 1000.0 // beyond that, as for a turning loop or two
#define REPEATS_MAX 3       // legs that are run again, as where a ring closes

static int compare_legs(const void *a, const void *b) {
    return COMPARE(((const LegId *)a)->n, ((const LegId *)b)->n);
}

static uint32_t count_repeats(const Legs *legs) {
    Legs sorted = {0};
    ARRAY_APPEND(&sorted, legs->items, legs->count);
    ARRAY_SORT(&sorted, compare_legs);
    uint32_t repeats = 0;
    for (uint32_t i = 1; i < sorted.count; i++) {
        repeats += ID_EQUAL(sorted.items[i - 1], sorted.items[i]);
    }
    ARRAY_FREE(&sorted);
    return repeats;
}

bool sequence_is_muddled(const Berths *berths, const Sequence *sequence) {
    uint32_t reversals = 0;
    uint32_t repeats = 0;
    double excess_m = 0;
    ARRAY_EACH (const ChartPart, part, &sequence->chart) {
        repeats += count_repeats(&part->legs);
        for (uint32_t i = 1; i < part->calls.count; i++) {
            const ChartCall *call = &part->calls.items[i];
            const double crow_m = vec2_distance(berth_of(berths, call[-1].berth)->middle,
                                                berth_of(berths, call->berth)->middle);
            reversals += call[-1].reverses;
            excess_m += MAXIMUM(chart_part_hop_m(berths->track, part, i) - WINDING_MAX * crow_m, 0);
        }
    }
    return sequence->is_doubtful || repeats > REPEATS_MAX || reversals > REVERSALS_MAX ||
           excess_m > EXCESS_MAX_M;
}
