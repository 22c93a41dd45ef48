// What a driver's panel shows of the line ahead.
#include "railway/driver/limits.h"

#define LIMIT_SIGHT_M 10000.0

static Landmark next_limit(const Railway *railway, const Way *way, double limit_mps, double top_mps,
                           double to_m) {
    Landmark next = {.distance_m = INFINITY};
    LimitWalk walk = limits_begin(railway, way, to_m);
    for (Limit limit; limits_next(&walk, &limit);) {
        const double speed_mps = MINIMUM(limit.speed_mps, top_mps);
        const double distance_m = limit.from_m - way->head_m;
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
    Way way = *duty->way; // with the head where it is now, not where it was last seen
    way.head_m = duty_head_m(duty, train);
    way.tail_m = way.head_m - train->trail.length_m;
    Ahead ahead = {
        .direction = duty->direction,
        .limit_mps = limit_in_force(railway, duty, &way).speed_mps,
        .authority_m = MAXIMUM(way.authority_m - way.head_m, 0),
        .gradient = cursor_pose(railway->world->track, NULL, way_cursor(&way, way.head_m)).gradient,
        .warning = duty->warning,
        .signal.distance_m = INFINITY,
        .stop.distance_m = INFINITY};
    double turn_m = INFINITY;
    double turned_m = 0; // a way counts the train's own length again at each turn
    ARRAY_EACH (const Halt, halt, &way.halts) {
        if (!ID_IS_NULL(halt->station) && !isfinite(ahead.stop.distance_m)) {
            ahead.stop = (Landmark){.distance_m = halt->platform_end_m - way.head_m - turned_m,
                                    .station = halt->station};
        }
        if (halt->turn) {
            turn_m = MINIMUM(turn_m, halt->at_m);
            turned_m += way.length_m;
        }
    }
    HALTS_AFTER (halt, &railway->interlocking.ways, &way,
                 MAXIMUM(way.head_m, way.passed_m) - 2 * WAY_SLOP_M) {
        if (halt.at_m > turn_m) {
            break;
        }
        if (!ID_IS_NULL(halt.signal)) {
            ahead.signal =
                (Landmark){.distance_m = MAXIMUM(halt.at_m - way.head_m, 0), .signal = halt.signal};
            break;
        }
    }
    ahead.limit = next_limit(railway, &way, ahead.limit_mps, train->ability.max_speed_mps,
                             MINIMUM(turn_m, way.head_m + LIMIT_SIGHT_M));
    return ahead;
}
