// What a driver's panel shows of the line ahead.
#include "railway/driver/limits.h"

#define LIMIT_SIGHT_M 10000.0

static Landmark next_limit(const Railway *railway, const Path *path, double limit_mps,
                           double top_mps, double to_m) {
    Landmark next = {.distance_m = INFINITY};
    LimitWalk walk = limits_begin(railway, path, to_m);
    for (Limit limit; limits_next(&walk, &limit);) {
        const double speed_mps = MINIMUM(limit.speed_mps, top_mps);
        const double distance_m = limit.from_m - path->head_m;
        const bool nearer = distance_m < next.distance_m ||
                            (distance_m == next.distance_m && speed_mps < next.limit_mps);
        if (distance_m > 0 && speed_mps != limit_mps && nearer) {
            next = (Landmark){.distance_m = distance_m, .limit_mps = speed_mps};
        }
    }
    return next;
}

Ahead railway_ahead(const Railway *railway, TrainId id) {
    const Duty *duty = duty_of(railway, id);
    const Train *train = duty_train(railway, duty);
    Path path = *duty->path; // with the head where it is now, not where it was last seen
    path.head_m = duty_head_m(duty, train);
    path.tail_m = path.head_m - train->trail.length_m;
    Ahead ahead = {
        .direction = duty->seen.direction,
        .limit_mps = limit_in_force(railway, duty, &path).speed_mps,
        .authority_m = MAXIMUM(path.authority_m - path.head_m, 0),
        .gradient =
            cursor_pose(railway->world->track, NULL, path_cursor(&path, path.head_m)).gradient,
        .warning = duty->driver.warning,
        .signal.distance_m = INFINITY,
        .stop.distance_m = INFINITY};
    double turn_m = INFINITY;
    double turned_m = 0; // a path counts the train's own length again at each turn
    ARRAY_EACH (const Halt, halt, &path.halts) {
        if (!ID_IS_NULL(halt->station) && !isfinite(ahead.stop.distance_m)) {
            ahead.stop = (Landmark){.distance_m = halt->platform_end_m - path.head_m - turned_m,
                                    .station = halt->station,
                                    .place = path_cursor(&path, halt->platform_end_m)};
        }
        if (halt->turn) {
            turn_m = MINIMUM(turn_m, halt->at_m);
            turned_m += path.length_m;
        }
    }
    HALTS_AFTER (halt, &railway->interlocking.paths, &path,
                 MAXIMUM(path.head_m, path.passed_m) - 2 * PATH_SLOP_M) {
        if (halt.at_m > turn_m) {
            break;
        }
        if (!ID_IS_NULL(halt.signal)) {
            ahead.signal = (Landmark){.distance_m = MAXIMUM(halt.at_m - path.head_m, 0),
                                      .signal = halt.signal};
            break;
        }
    }
    ahead.limit = next_limit(railway, &path, ahead.limit_mps, train->ability.max_speed_mps,
                             MINIMUM(turn_m, path.head_m + LIMIT_SIGHT_M));
    return ahead;
}
