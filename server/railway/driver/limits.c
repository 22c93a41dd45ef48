#include "railway/driver/limits.h"

#define SHUNTING_MPS (25 / KMH_PER_MPS)

LimitWalk limits_begin(const Railway *railway, const Path *path, double to_m) {
    return (LimitWalk){railway, path, to_m, path_span_at(path, path->tail_m + PATH_SLOP_M), 0};
}

static Limit curve_limit(const Track *track, const Span *span, CurveLimit curve) {
    const bool forward = leg_direction(span->leg) == FORWARD;
    const double along_m =
        forward ? curve.from_m : track_leg_length_m(track, span->leg) - curve.to_m;
    const double from_m = along_m + span->from_m - span->along_m;
    return (Limit){MAXIMUM(from_m, span->from_m),
                   MINIMUM(from_m + curve.to_m - curve.from_m, span->to_m), curve.speed_mps};
}

bool limits_next(LimitWalk *walk, Limit *limit) {
    const Track *track = walk->railway->world->track;
    const Spans *spans = &walk->path->spans;
    for (; walk->span < spans->count && spans->items[walk->span].from_m < walk->to_m;
         walk->span++, walk->next = 0) {
        const Span *span = &spans->items[walk->span];
        if (walk->next == 0) {
            walk->next++;
            *limit = (Limit){span->from_m, span->to_m, track_leg_limit_mps(track, span->leg)};
            return true;
        }
        const CurveLimitList curves =
            curves_limits(&walk->railway->fleet->curves, leg_run(span->leg));
        while (walk->next <= curves.count) {
            *limit = curve_limit(track, span, curves.items[walk->next++ - 1]);
            if (limit->to_m > MAXIMUM(limit->from_m, walk->path->tail_m) &&
                limit->from_m < walk->to_m) {
                return true;
            }
        }
    }
    return false;
}

Limit limit_in_force(const Railway *railway, const Duty *duty, const Path *path) {
    Limit lowest = {-INFINITY, INFINITY,
                    MINIMUM(duty_train(railway, duty)->ability.max_speed_mps,
                            duty->mode == MODE_SHUNTING || duty->mode == MODE_REJOINING
                                ? SHUNTING_MPS
                                : INFINITY)};
    LimitWalk walk = limits_begin(railway, path, path->head_m);
    for (Limit limit; limits_next(&walk, &limit);) {
        if (limit.speed_mps < lowest.speed_mps ||
            (limit.speed_mps == lowest.speed_mps && limit.to_m > lowest.to_m)) {
            lowest = limit;
        }
    }
    return lowest;
}
