#include "edit/cut.h"

#define PART_LEAST_M 1.0

static double apart_m(Vec3 a, Vec3 b) {
    return vec2_distance(vec3_plan(a), vec3_plan(b)) + fabs(a.z - b.z);
}

// The point that ends the line which is nearest to a place.
static uint32_t point_after(const Points *points, Vec3 place) {
    uint32_t best = 1;
    double least_m = INFINITY;
    for (uint32_t i = 1; i < points->count; i++) {
        const Vec3 from = points->items[i - 1];
        const Vec2 line = vec2_subtract(vec3_plan(points->items[i]), vec3_plan(from));
        const double share = vec2_dot(vec2_subtract(vec3_plan(place), vec3_plan(from)), line) /
                             MAXIMUM(vec2_dot(line, line), 1e-12);
        const double miss_m =
            apart_m(place, vec3_between(from, points->items[i], CLAMP(share, 0, 1)));
        if (miss_m < least_m) {
            least_m = miss_m;
            best = i;
        }
    }
    return best;
}

// How far a place's heading has turned from that of the line which ends at a point.
static double turn_since_rad(const Points *points, uint32_t point, TrackPose place) {
    const Vec3 *line = &points->items[point - 1];
    return vec2_turn(vec2_subtract(vec3_plan(line[1]), vec3_plan(line[0])), place.heading);
}

// Adds the point where the tangent at a place on an arc meets the line which ends at a point.
static void add_corner(Points *part, const Points *points, uint32_t point, TrackPose place) {
    const Vec2 half = vec2_at_angle(turn_since_rad(points, point, place) / 2);
    const double back_m = half.y / half.x / place.curvature_per_m;
    if (fabs(back_m) > TRACK_JOIN_M) {
        ARRAY_PUSH(part, (Vec3){place.at.x - place.heading.x * back_m,
                                place.at.y - place.heading.y * back_m,
                                place.at.z - place.gradient * back_m});
    }
}

// On an arc, the corner that was rounded into it gives way to one on each side of the cut.
static void divide(const Track *alone, double at_m, Points parts[2]) {
    const Points *points = &alone->plan.points;
    const TrackPose place =
        cursor_pose(alone, NULL, (Cursor){leg_of(ID_AT(RunId, 0), FORWARD), at_m});
    const bool is_arc = place.curvature_per_m != 0 && points->count > 2;
    uint32_t after = point_after(points, place.at);
    if (is_arc) {
        after -= turn_since_rad(points, after, place) * place.curvature_per_m < 0;
        after = CLAMP(after, 1, points->count - 2);
    }
    ARRAY_APPEND(&parts[0], points->items, after);
    ARRAY_PUSH(&parts[1], place.at);
    if (is_arc) {
        add_corner(&parts[0], points, after, place);
        add_corner(&parts[1], points, ++after, place);
    }
    ARRAY_PUSH(&parts[0], place.at);
    ARRAY_APPEND(&parts[1], points->items + after, points->count - after);
}

static Track *build_alone(const TrackPlan *plan, const PlanRun *run) {
    TrackPlan alone = {0};
    track_plan_add_run(&alone, run->name, plan->points.items + run->first_point, run->point_count,
                       run->traits);
    return track_build(&alone, NULL, &(Error){0});
}

bool cut_make(TrackDraft *draft, RunId run, const Cut *cut, Value place) {
    TrackPlan *plan = &draft->plan;
    PlanRun *whole = &plan->runs.items[ID_INDEX(run)];
    Track *alone = build_alone(plan, whole);
    if (alone == NULL || whole->traits.structure == STRUCTURE_TURNTABLE) {
        value_fail(place, "bad_value", "nothing can branch off %s", cut->run);
    } else if (cut->at_m < PART_LEAST_M || cut->at_m > alone->length_m - PART_LEAST_M) {
        value_fail(place, "out_of_range",
                   "%s is %.0f m long, and a branch keeps %g m from its ends", cut->run,
                   alone->length_m, PART_LEAST_M);
    } else if (!name_map_add(&draft->run_names, cut->rest, plan->runs.count + 1)) {
        value_fail(place, "repeated_id", "the rest of %s needs the id %s, which is taken", cut->run,
                   cut->rest);
    } else {
        Points parts[2] = {0};
        divide(alone, cut->at_m, parts);
        whole->first_point = plan->points.count;
        whole->point_count = parts[0].count;
        ARRAY_APPEND(&plan->points, parts[0].items, parts[0].count);
        track_plan_add_run(plan, cut->rest, parts[1].items, parts[1].count, whole->traits);
        ARRAY_FREE(&parts[0]);
        ARRAY_FREE(&parts[1]);
    }
    track_free(alone);
    return value_ok(place);
}

// A platform across the cut keeps its longer part.
static void follow(const Cut *cut, Value place) {
    static const char *const keys[] = {"at_m", "from_m", "to_m"};
    const Range any = {-TRACK_EXTENT_M, TRACK_EXTENT_M};
    double offsets_m[COUNT_OF(keys)];
    for (uint32_t i = 0; i < COUNT_OF(keys); i++) {
        offsets_m[i] = value_real(value_get(place, keys[i]), any, i > 1 ? offsets_m[i - 1] : 0);
    }
    const bool is_beyond = offsets_m[0] + (offsets_m[1] + offsets_m[2]) / 2 > cut->at_m;
    if (is_beyond) {
        entry_rewrite(value_get(place, "track"), "%s", cut->rest);
    }
    for (uint32_t i = 0; i < COUNT_OF(keys); i++) {
        const double past_m = offsets_m[i] - cut->at_m;
        if (is_beyond || past_m > 0) {
            entry_rewrite(value_get(place, keys[i]), "%.17g",
                          is_beyond ? MAXIMUM(past_m, 0) : cut->at_m);
        }
    }
}

void cuts_follow(const Cuts *cuts, uint32_t index, Value place) {
    ARRAY_EACH (const Cut, cut, cuts) {
        if (cut->index >= index &&
            strcmp(value_text(value_get(place, "track"), ""), cut->run) == 0) {
            follow(cut, place);
        }
    }
}
