#include "railway/driver/pacing.h"

#include "railway/driver/outlook.h"

#define LATE_SHARE 1.03     // a look that comes just before its event has to be made again
#define CLEARING_REST_S 2.0 // so that a row of junctions is let go a few at a time

// How far a train has to go for its tail to clear the next junction, if that is within reach.
static double to_clear_m(const Paths *paths, const Path *path, double reach_m) {
    double clear_m = INFINITY;
    for (uint32_t i = path_span_at(path, path->tail_m);
         i < path->spans.count && !isfinite(clear_m) &&
         path->spans.items[i].from_m < path->tail_m + reach_m;
         i++) {
        for (uint32_t j = 0; j < zones_count(paths->zones, path->spans.items[i].leg); j++) {
            const Zone zone = span_zone(paths->zones, &path->spans.items[i], j);
            clear_m = zone.to_m > MAXIMUM(path->tail_m, zone.from_m) ? MINIMUM(clear_m, zone.to_m)
                                                                     : clear_m;
        }
    }
    return clear_m - path->tail_m;
}

// A guess at its mean speed over the track ahead, as if it gained speed half as fast as it can.
static double likely_mean_mps(const Railway *railway, const Duty *duty, double distance_m) {
    const double now_mps = MAXIMUM(duty->seen.speed_mps, CREEP_MPS);
    const double asked_mps = fabs(duty_train(railway, duty)->cab.request.speed_mps);
    const double reached_mps =
        sqrt(now_mps * now_mps + outlook_gain_mps2(railway, duty) * MAXIMUM(distance_m, 0));
    return (now_mps + MAXIMUM(MINIMUM(asked_mps, reached_mps), now_mps)) / 2;
}

double pacing_next_event_s(const Railway *railway, const Duty *duty, double asked_m) {
    const Path *path = duty->path;
    if (duty->dispatch.wait.reason != WAIT_NONE) {
        return duty->dispatch.wait.retry_s - railway_now_s(railway);
    }
    const Halt next =
        path_halt_after(&railway->interlocking.paths, path, path->head_m - 2 * PATH_SLOP_M);
    const double to_ask_m = path->authority_m - asked_m;
    const double distance_m = MINIMUM(next.at_m - path->head_m, to_ask_m > 0 ? to_ask_m : INFINITY);
    const double speed_mps = likely_mean_mps(railway, duty, distance_m);
    const double clear_s = to_clear_m(&railway->interlocking.paths, path, distance_m) / speed_mps;
    return MINIMUM(LATE_SHARE * distance_m / speed_mps, MAXIMUM(clear_s, CLEARING_REST_S)) +
           THINK_S;
}
