#include "railway/duty/tracking.h"

#define ROLL_BACK_M 0.5 // further than slack runs back
#define OVERRUN_M 0.25  // less than this past the end of a path is rounding
#define MISSED_CALL_M 50.0

bool tracking_sight(const Railway *railway, Duty *duty) {
    const Train *train = duty_train(railway, duty);
    REQUIRE(duty->seen.revision == train->revision, "tell the railway when a consist changes");
    duty->seen.speed_mps = duty->seen.direction * train_speed_mps(railway->fleet, train);
    duty->path->head_m = duty_head_m(duty, train);
    duty->path->tail_m = duty->path->head_m - train->trail.length_m;
    return duty->path->head_m <= duty->path->authority_m + PATH_SLOP_M;
}

int32_t tracking_direction(const Railway *railway, const Duty *duty) {
    const double speed_mps = train_speed_mps(railway->fleet, duty_train(railway, duty));
    return fabs(speed_mps) > CREEP_MPS ? COMPARE(speed_mps, 0) : duty->seen.direction;
}

// The trail faces from the path's head to its tail.
static void append_trail(Railway *railway, Path *path, const Trail *trail) {
    const Track *track = railway->world->track;
    double from_m = track_leg_length_m(track, trail->legs.items[0]) - trail->front_m;
    ARRAY_EACH (const LegId, leg, &trail->legs) {
        const double to_m =
            MINIMUM(track_leg_length_m(track, *leg), from_m + trail->length_m - path_end_m(path));
        path_append(railway_paths(railway), path, leg_reverse(*leg), from_m, to_m);
        from_m = 0;
    }
}

// The first owner of a part of a probe's track that is not a train's own, nor one that may stand
// there.
static PathId first_in_the_way(Railway *railway, const Path *probe, Extent extent, TrainId own) {
    PathId found = {0};
    clashes_find(railway_paths(railway), probe, 0, path_end_m(probe), extent, &railway->clashes);
    ARRAY_EACH (const Clash, clash, &railway->clashes) {
        // One that stands beside it will draw out slowly, but one that moves cannot slow in time.
        const Train *train =
            fleet_train(railway->fleet, paths_get(railway_paths(railway), clash->path)->train);
        const bool harmless =
            train != NULL && (train_id_equal(train->id, own) ||
                              (extent == EXTENT_HELD && train_is_stopped(railway->fleet, train)));
        found = ID_IS_NULL(found) && !harmless ? clash->path : found;
    }
    railway->clashes.count = 0;
    return found;
}

bool railway_has_room(Railway *railway, const Trail *trail, TrainId own, Error *error) {
    Path *probe = path_open(railway_paths(railway));
    append_trail(railway, probe, trail);
    probe->head_m = -INFINITY;
    PathId owner;
    do {
        owner = first_in_the_way(railway, probe, EXTENT_GRANTED, own);
        owner = ID_IS_NULL(owner) ? first_in_the_way(railway, probe, EXTENT_HELD, own) : owner;
    } while (tracking_catch_up(railway, duty_of_path(railway, owner)));
    path_close(railway_paths(railway), probe);
    return ID_IS_NULL(owner) || FAIL(error, "track_reserved", "that track is set for %s",
                                     path_owner_name(railway, owner));
}

void tracking_lay_body(Railway *railway, Duty *duty, int32_t direction) {
    const Train *train = duty_train(railway, duty);
    Path *path = duty->path;
    interlocking_withdraw(&railway->interlocking, path, -INFINITY);
    path_clear(railway_paths(railway), path);

    trail_copy(&railway->trail, &train->trail);
    if (direction > 0) {
        trail_reverse(&railway->trail, railway->world->track);
    }
    append_trail(railway, path, &railway->trail);
    path->length_m = duty_traveller(railway, duty).length_m;
    path->head_m = path->passed_m = path_end_m(path);
    interlocking_occupy(&railway->interlocking, path);
    duty->seen.revision = train->revision;
    duty->seen.direction = direction;
    duty->seen.origin_m = (direction > 0 ? path->head_m : 0) - direction * train->travel_m;
    duty->seen.speed_mps = direction * train_speed_mps(railway->fleet, train);
    duty->seen.steepest = 1; // not yet known
    duty->driver = (Driving){.power_w_per_kg = duty->driver.power_w_per_kg};
}

// Whether the train is where its path says, at a place between its tail and its head.
static bool agrees_at(const Railway *railway, const Duty *duty, double at_m) {
    const Path *path = duty->path;
    const Cursor real =
        trail_cursor(&duty_train(railway, duty)->trail, railway->world->track,
                     duty->seen.direction > 0 ? path->head_m - at_m : at_m - path->tail_m);
    return ID_EQUAL(path_cursor(path, at_m).leg,
                    duty->seen.direction > 0 ? real.leg : leg_reverse(real.leg));
}

// A train that has run past its authority, or rolled back, may be on other track than its path.
static bool is_on_path(const Railway *railway, const Duty *duty) {
    const Path *path = duty->path;
    if (path->tail_m < path->kept_m - ROLL_BACK_M || path->head_m > path_end_m(path) + OVERRUN_M) {
        return false;
    }
    if (path->head_m > path->authority_m + OVERRUN_M) {
        return agrees_at(railway, duty, path->head_m - OVERRUN_M);
    }
    return duty->seen.speed_mps >= 0 || agrees_at(railway, duty, path->tail_m + ROLL_BACK_M);
}

static void pass_signals(Railway *railway, Duty *duty, Events *events) {
    Path *path = duty->path;
    if (path->head_m <= path->passed_m) {
        return;
    }
    // The last metres up to another train's buffers may be within what that one holds.
    const bool bound = duty_is_driven(railway, duty) && duty->driver.end_speed_mps == 0;
    HALTS_UNPASSED (halt, railway_paths(railway), path) {
        if (halt.at_m >= path->head_m) {
            break;
        }
        if (ID_IS_NULL(halt.signal) || halt.at_m < path->passed_m) {
            continue;
        }
        // One that was left right under a signal may be jolted past it.
        const bool jolted =
            railway->world->protection && halt.at_m < path->head_m - path->tail_m + NUDGED_M;
        if (halt.at_m > path->authority_m - PATH_SLOP_M && bound && !jolted) {
            ARRAY_PUSH(events, (Event){.kind = EVENT_SIGNAL_PASSED_AT_DANGER,
                                       .train = duty->train,
                                       .signal = halt.signal});
        }
        interlocking_pass(&railway->interlocking, path, halt.signal);
    }
    path->passed_m = path->head_m;
}

// Says whether it has missed one that it has to come back for.
static bool pass_stops(Duty *duty) {
    Path *path = duty->path;
    bool missed = false;
    for (uint32_t i = 0; i < path->halts.count && path->halts.items[i].at_m < path->head_m;) {
        const Halt *halt = &path->halts.items[i];
        if (halt->stop && halt->at_m > path->head_m - MISSED_CALL_M) {
            i++; // it may yet stop near enough
            continue;
        }
        // A player may run through a station. The AI comes back, as does anyone for the last stop.
        if (!ID_IS_NULL(halt->station) && duty->orders.manned && !halt->last) {
            duty->journey.calls_made = halt->call + 1;
        } else {
            missed |= halt->stop;
        }
        ARRAY_REMOVE(&path->halts, i, 1);
    }
    return missed;
}

void tracking_note_steepest(const Railway *railway, Duty *duty) {
    const Path *path = duty->path;
    duty->seen.steepest = 0;
    for (uint32_t i = 0; i < path->spans.count && path->spans.items[i].from_m < path->authority_m;
         i++) {
        duty->seen.steepest = MAXIMUM(
            duty->seen.steepest, railway->steepest[ID_INDEX(leg_run(path->spans.items[i].leg))]);
    }
}

bool tracking_follow(Railway *railway, Duty *duty, Events *events) {
    tracking_sight(railway, duty);
    pass_signals(railway, duty, events);
    if (pass_stops(duty) || !is_on_path(railway, duty)) {
        return false;
    }
    interlocking_occupy(&railway->interlocking, duty->path);
    path_drop_passed(railway_paths(railway), duty->path);
    tracking_note_steepest(railway, duty);
    return true;
}

bool tracking_turn(Railway *railway, Duty *duty, double turn_m) {
    Path *path = duty->path;
    if (path->tail_m < MAXIMUM(turn_m - path->length_m, path->kept_m) - PATH_SLOP_M) {
        return false;
    }
    // The path is a mirror image of itself about the turn.
    duty->seen.direction = -duty->seen.direction;
    duty->seen.origin_m = 2 * turn_m - duty->seen.origin_m;
    duty->driver.run_on_m = 0;
    tracking_sight(railway, duty);
    interlocking_turn(&railway->interlocking, path);
    while (path->halts.count > 0 && path->halts.items[0].at_m <= turn_m) {
        ARRAY_REMOVE(&path->halts, 0, 1);
    }
    return agrees_at(railway, duty, path->head_m - OVERRUN_M);
}

bool tracking_catch_up(Railway *railway, Duty *duty) {
    const Train *train = duty != NULL ? duty_train(railway, duty) : NULL;
    if (train == NULL || duty->orders.manned || duty->seen.revision != train->revision) {
        return false;
    }
    Path *path = duty->path;
    const double tail_m =
        MINIMUM(duty_head_m(duty, train), path->authority_m) - train->trail.length_m;
    if (tail_m <= path->tail_m) {
        return false;
    }
    path->tail_m = tail_m;
    duty->seen.speed_mps = duty->seen.direction * train_speed_mps(railway->fleet, train);
    return true;
}

// A train is its own obstacle at the start of track that it is too long for.
static Reach limit_by_loading_gauge(const Railway *railway, const Path *path, Reach reach) {
    const Duty *duty = duty_of_path(railway, path->id);
    for (uint32_t i = path_span_at(path, path->authority_m);
         duty != NULL && i < path->spans.count && path->spans.items[i].from_m < reach.to_m; i++) {
        const Span *span = &path->spans.items[i];
        if (span->from_m >= path->authority_m &&
            path_enters_span(&railway->interlocking.paths, path, i) &&
            duty_is_too_long_for(railway, duty, span->leg)) {
            return (Reach){.to_m = span->from_m, .obstacle = path->id};
        }
    }
    return reach;
}

Reach tracking_reach(Railway *railway, const Path *path, double to_m) {
    Reach reach;
    do {
        reach = interlocking_reach(&railway->interlocking, path, to_m);
    } while (tracking_catch_up(railway, duty_of_path(railway, reach.obstacle)));
    return limit_by_loading_gauge(railway, path, reach);
}

Reach tracking_reach_in_line(Railway *railway, const Duty *duty, double to_m) {
    const Train *follower = duty_facing(railway, duty, -ZONE_NEIGHBOURHOOD_M).train;
    const PathId behind = follower != NULL ? duty_of(railway, follower->id)->path->id : (PathId){0};
    Reach reach;
    do {
        reach = interlocking_reach_in_line(&railway->interlocking, duty->path, to_m, behind);
    } while (tracking_catch_up(railway, duty_of_path(railway, reach.obstacle)));
    return limit_by_loading_gauge(railway, duty->path, reach);
}

Duty *tracking_leader(const Railway *railway, const Path *path, Reach reach) {
    Duty *other = reach.in_line ? duty_of_path(railway, reach.obstacle) : NULL;
    const LegId leg = path_cursor(path, reach.to_m + PATH_SLOP_M / 2).leg;
    for (uint32_t i = 0; other != NULL && i < other->path->near.count; i++) {
        const Span *span = &other->path->near.items[i];
        if (span->to_m > other->path->tail_m && ID_EQUAL(leg_run(span->leg), leg_run(leg))) {
            return ID_EQUAL(span->leg, leg) ? other : NULL;
        }
    }
    return NULL;
}
