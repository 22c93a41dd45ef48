#include "track/builder.h"

#define BEARING_M 20.0
#define SHORTEST_RUN_M 0.06
#define SPEED_LIMIT_MAX_MPS 1000.0

static bool check_traits(const PlanRun *run, Error *error) {
    const RunTraits *traits = &run->traits;
    for (Direction direction = FORWARD; direction <= BACKWARD; direction++) {
        if (!(traits->speed_limit_mps[direction] > 0 &&
              traits->speed_limit_mps[direction] <= SPEED_LIMIT_MAX_MPS)) {
            return FAIL(error, "bad_track", "track %s has an impossible speed limit", run->name);
        }
    }
    return (traits->kind <= TRACK_NARROW_GAUGE && traits->traffic <= TRAFFIC_ONE_WAY &&
            traits->structure <= STRUCTURE_TURNTABLE) ||
           FAIL(error, "bad_track", "track %s is of an unknown kind", run->name);
}

static bool check_points(const TrackPlan *plan, const PlanRun *run, Error *error) {
    if (run->first_point > plan->points.count ||
        run->point_count > plan->points.count - run->first_point) {
        return FAIL(error, "bad_track", "track %s lacks some of its points", run->name);
    }
    for (uint32_t i = 0; i < run->point_count; i++) {
        const Vec3 point = plan->points.items[run->first_point + i];
        if (!(fabs(point.x) <= TRACK_EXTENT_M && fabs(point.y) <= TRACK_EXTENT_M &&
              fabs(point.z) <= TRACK_EXTENT_M)) {
            return FAIL(error, "bad_track",
                        "point %u of track %s is more than %.0f km from the origin", i + 1,
                        run->name, TRACK_EXTENT_M / 1000);
        }
    }
    return true;
}

static Vec2 segment(const Points *points, uint32_t from, uint32_t to) {
    return vec2_subtract(vec3_plan(points->items[to]), vec3_plan(points->items[from]));
}

static bool check_shape(const PlanRun *run, const Points *points, Error *error) {
    double length_m = 0;
    for (uint32_t i = 1; i < points->count; i++) {
        length_m += vec2_length(segment(points, i - 1, i));
        if (i > 1 && vec2_dot(vec2_unit(segment(points, i - 2, i - 1)),
                              vec2_unit(segment(points, i - 1, i))) < -0.9999) {
            return FAIL(error, "bad_track", "track %s doubles back on itself at [%g, %g]",
                        run->name, points->items[i - 1].x, points->items[i - 1].y);
        }
    }
    if (length_m < SHORTEST_RUN_M) {
        return FAIL(error, "bad_track", "track %s needs two points at least %.0f cm apart in plan",
                    run->name, SHORTEST_RUN_M * 100);
    }
    return run->traits.structure != STRUCTURE_TURNTABLE || points->count == 2 ||
           FAIL(error, "bad_track", "turntable %s must be straight, with two points", run->name);
}

// The end that `arrival` comes to, which is the last point for a forward leg.
static RunEnd measure_end(const Points *points, LegId arrival) {
    const bool at_first = leg_direction(arrival) == BACKWARD;
    const uint32_t last = points->count - 1;
    const uint32_t end = at_first ? 0 : last;
    const Vec2 first = segment(points, end, at_first ? 1 : last - 1);
    Vec2 chord = {0, 0};
    double left_m = BEARING_M;
    for (uint32_t i = 0; i < last && left_m > 0; i++) {
        const Vec2 step =
            at_first ? segment(points, i, i + 1) : segment(points, last - i, last - i - 1);
        chord = vec2_add(chord, vec2_scale(step, MINIMUM(1, left_m / vec2_length(step))));
        left_m -= vec2_length(step);
    }
    return (RunEnd){.tangent = vec2_unit(first),
                    .bearing = vec2_unit(chord),
                    .axis = vec2_unit(first),
                    .straight_m = vec2_length(first)};
}

static bool add_run(Builder *builder, RunId id, Points *points, Error *error) {
    Track *track = builder->track;
    const PlanRun *run = &track->plan.runs.items[ID_INDEX(id)];
    builder->culprit.run = id;
    if (run->name == NULL || run->name[0] == '\0' || !text_is_printable(run->name)) {
        return FAIL(error, "bad_track", "a track needs a printable id");
    }
    if (!name_map_add(&track->run_names, run->name, id.n)) {
        return FAIL(error, "repeated_id", "there is already a track %s", run->name);
    }
    if (!check_traits(run, error) || !check_points(&track->plan, run, error)) {
        return false;
    }
    build_run_points(&track->plan, id, points);
    if (!check_shape(run, points, error)) {
        return false;
    }
    for (Direction direction = FORWARD; direction <= BACKWARD; direction++) {
        builder->ends[ID_INDEX(leg_of(id, direction))] = measure_end(points, leg_of(id, direction));
    }
    ARRAY_PUSH(&track->runs, (Run){.name = run->name, .traits = run->traits});
    builder->culprit.run = (RunId){0};
    return true;
}

static bool add_runs(Builder *builder, Error *error) {
    const uint32_t count = builder->track->plan.runs.count;
    bool ok = true;
    Points points = {0};
    ARRAY_RESERVE(&builder->track->runs, count);
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = add_run(builder, ID_AT(RunId, i), &points, error);
    }
    ARRAY_FREE(&points);
    return ok;
}

static void add_exits(Builder *builder) {
    Track *track = builder->track;
    track->exits = NEW(LegList, track_leg_count(track));
    track->past_joint = NEW(LegId, track_leg_count(track));
    ARRAY_RESERVE(&builder->exits, track_leg_count(track));
    for (uint32_t i = 0; i < track->junctions.count; i++) {
        build_paths(builder, ID_AT(JunctionId, i));
    }
    track->exit_pool = builder->exits.items;
    for (uint32_t i = 0; i < track_leg_count(track); i++) {
        track->exits[i].items = track->exit_pool + builder->ends[i].first_exit;
        const Junction *end = track_junction(track, track_leg_end(track, ID_AT(LegId, i)));
        if (end->kind == JUNCTION_JOINT && track->exits[i].count == 1) {
            track->past_joint[i] = track->exits[i].items[0];
        }
    }
}

static Track *build_shape(TrackPlan *plan, TrackCulprit *culprit, Error *error) {
    Track *track = NEW(Track, 1);
    track->plan = *plan;
    *plan = (TrackPlan){0};
    Builder builder = {.track = track, .ends = NEW(RunEnd, (size_t)track->plan.runs.count * 2)};
    if (add_runs(&builder, error) && build_junctions(&builder, error)) {
        add_exits(&builder);
        build_curves(&builder);
    } else {
        track_free(track);
        track = NULL;
    }
    if (culprit != NULL) {
        *culprit = builder.culprit;
    }
    free(builder.ends);
    ARRAY_FREE(&builder.wishes);
    return track;
}

Track *track_build(TrackPlan *plan, TrackCulprit *culprit, Error *error) {
    Track *track = build_shape(plan, culprit, error);
    if (track != NULL) {
        build_fouling_zones(track);
        build_plain_lines(track);
        build_nearby(track);
    }
    return track;
}

Track *track_build_shown(TrackPlan *plan, Error *error) {
    Track *track = build_shape(plan, NULL, error);
    if (track != NULL) {
        name_map_free(&track->junction_names);
        build_nearby(track);
    }
    return track;
}
