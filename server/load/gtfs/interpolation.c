#include "load/gtfs/feed.h"

#define HOP_EXTRA_M 1.0 // so that stops in one place share the time evenly

static void fill_between(FeedCall *from, const FeedCall *to, HopLength *hop_m,
                         const void *context) {
    double whole_m = 0;
    for (const FeedCall *call = from + 1; call <= to; call++) {
        whole_m += HOP_EXTRA_M + hop_m(context, call);
    }
    double along_m = 0;
    for (FeedCall *call = from + 1; call < to; call++) {
        along_m += HOP_EXTRA_M + hop_m(context, call);
        call->arrival_s = call->departure_s =
            from->departure_s +
            (int32_t)round((to->arrival_s - from->departure_s) * along_m / whole_m);
    }
}

void calls_fill_times(FeedCall *calls, uint32_t count, HopLength *hop_m, const void *context) {
    for (uint32_t timed = 0, i = 1; i < count; i++) {
        if (calls[i].arrival_s >= 0) {
            if (i > timed + 1) {
                fill_between(&calls[timed], &calls[i], hop_m, context);
            }
            timed = i;
        }
    }
}
