#include "railway/interlocking/halts.h"

#define POST_STAND_OFF_M 4.0F
#define END_STAND_OFF_M 2.0F

static const Halt no_halt = {.at_m = INFINITY};

// A post on the scale of a way.
typedef struct {
    double at_m;
    SignalId signal;
} PostAhead;

// The first post in a range, or one at infinity. The range must not be empty.
static PostAhead post_within(const Ways *ways, const Way *way, double after_m, double to_m) {
    for (uint32_t i = way_span_at(way, after_m - WAY_SLOP_M);
         i < way->spans.count && way->spans.items[i].from_m <= to_m; i++) {
        const Span *span = &way->spans.items[i];
        const double shift_m = span->from_m - span->along_m;
        const double from_m = MAXIMUM(after_m, span->from_m - WAY_SLOP_M / 2);
        const Post *post =
            span->turned ? NULL : posts_next(&ways->posts, (Cursor){span->leg, from_m - shift_m});
        if (post != NULL && post->along_m + shift_m <= MINIMUM(to_m, span->to_m + WAY_SLOP_M / 2)) {
            return (PostAhead){MINIMUM(post->along_m + shift_m, span->to_m), post->signal};
        }
    }
    return (PostAhead){.at_m = INFINITY};
}

Halt way_halt_after(const Ways *ways, const Way *way, double at_m) {
    if (way->spans.count == 0) {
        return no_halt;
    }
    uint32_t next = 0;
    while (next < way->halts.count && way->halts.items[next].at_m <= at_m + WAY_SLOP_M) {
        next++;
    }
    const Halt *own = next < way->halts.count ? &way->halts.items[next] : &no_halt;
    const PostAhead post = post_within(ways, way, at_m + WAY_SLOP_M, own->at_m + WAY_SLOP_M);
    if (post.at_m < own->at_m - WAY_SLOP_M) {
        return (Halt){.at_m = post.at_m, .signal = post.signal, .stand_off_m = POST_STAND_OFF_M};
    }
    Halt halt = *own;
    halt.signal = post.signal;
    return halt;
}

Halt way_halt_at(const Ways *ways, const Way *way, double at_m) {
    const Halt halt = way_halt_after(ways, way, at_m - 2 * WAY_SLOP_M);
    return halt.at_m <= at_m + WAY_SLOP_M ? halt : no_halt;
}

Halt *way_end_halt(const Ways *ways, Way *way) {
    const double end_m = way_end_m(way);
    if (way->halts.count == 0 || ARRAY_LAST(&way->halts).at_m < end_m - WAY_SLOP_M) {
        const bool posted = halt_exists(way_halt_at(ways, way, end_m));
        PUSH_SNUGLY(&way->halts,
                    (Halt){.stand_off_m = posted ? POST_STAND_OFF_M : END_STAND_OFF_M});
    }
    ARRAY_LAST(&way->halts).at_m = end_m;
    return &ARRAY_LAST(&way->halts);
}

bool way_fouls_at(const Ways *ways, const Way *way, double at_m) {
    const double from_m = at_m - way->length_m;
    for (uint32_t i = way_span_at(way, from_m);
         i < way->spans.count && way->spans.items[i].from_m < at_m; i++) {
        const Span *span = &way->spans.items[i];
        for (uint32_t j = 0; j < zones_count(&ways->zones, span->leg); j++) {
            const Zone zone = span_zone(&ways->zones, span, j);
            if (MINIMUM(zone.to_m, at_m) - MAXIMUM(zone.from_m, from_m) > WAY_SLOP_M) {
                return true;
            }
        }
    }
    return false;
}
