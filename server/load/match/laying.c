#include "load/match/laying.h"

#define SNAP_M 1.5 // a cut this near a point of the plan, or another cut, is made there
#define POINT_SPACING_M 6.0
#define SIDEWAYS_MPS2 0.8

// Where an end of a link meets its run's points: so far from one toward the next.
typedef struct {
    RunId run;
    uint32_t point;
    double beyond_m;
    Vec3 at;
    uint32_t end; // twice the link's index, and one more for its far end
} Cut;

typedef ARRAY(Cut) Cuts;

// The built track rounds the plan's corners, so offsets along the two are only roughly the same.
static Cut cut_at(const Rework *rework, Cursor place, uint32_t end, Points *points) {
    const Vec2 target = vec3_plan(cursor_pose(rework->old, NULL, place).at);
    const double offset_m = cursor_offset_m(rework->old, place);
    rework_old_points(rework, leg_run(place.leg), points);
    Cut cut = {.run = leg_run(place.leg), .end = end};
    double best_m = INFINITY;
    double start_m = 0;
    for (uint32_t i = 0; i + 1 < points->count; i++) {
        const Vec3 *ends = &points->items[i];
        const Vec2 along = vec2_subtract(vec3_plan(ends[1]), vec3_plan(ends[0]));
        const double length_m = vec2_length(along);
        const double ahead_m =
            vec2_dot(vec2_subtract(target, vec3_plan(ends[0])), vec2_unit(along));
        const double beyond_m = ahead_m < SNAP_M ? 0 : ahead_m;
        const bool is_at_next = beyond_m > length_m - SNAP_M && ahead_m > length_m / 2;
        const Vec3 at = is_at_next
                            ? ends[1]
                            : vec3_between(ends[0], ends[1], beyond_m / MAXIMUM(length_m, SNAP_M));
        const double miss_m =
            vec2_distance(vec3_plan(at), target) + fabs(start_m + ahead_m - offset_m) / 20;
        if (miss_m < best_m) {
            best_m = miss_m;
            cut.point = i + is_at_next;
            cut.beyond_m = is_at_next ? 0 : beyond_m;
            cut.at = at;
        }
        start_m += length_m;
    }
    return cut;
}

static int compare_cuts(const void *left, const void *right) {
    const Cut *a = left;
    const Cut *b = right;
    if (!ID_EQUAL(a->run, b->run) || a->point != b->point) {
        return ID_EQUAL(a->run, b->run) ? COMPARE(a->point, b->point) : COMPARE(a->run.n, b->run.n);
    }
    return a->beyond_m != b->beyond_m ? COMPARE(a->beyond_m, b->beyond_m) : COMPARE(a->end, b->end);
}

static bool are_apart(Vec3 a, Vec3 b, double least_m) {
    return vec2_distance(vec3_plan(a), vec3_plan(b)) >= least_m;
}

// Ends the piece at the cut and begins the next, unless the piece has only just begun. Returns
// where the link is to meet it.
static Vec3 divide(Rework *rework, const Cut *cut, Points *piece) {
    if (piece->count <= 2 && !are_apart(piece->items[0], cut->at, SNAP_M)) {
        return piece->items[0];
    }
    if (cut->beyond_m > 0) {
        ARRAY_PUSH(piece, cut->at);
    }
    rework_add_run(rework, cut->run, NULL, piece, track_run(rework->old, cut->run)->traits);
    piece->count = 0;
    ARRAY_PUSH(piece, cut->at);
    return cut->at;
}

static void add_old_runs(Rework *rework, const Cuts *cuts, Vec3 *ends) {
    Points points = {0};
    Points piece = {0};
    uint32_t next = 0;
    for (uint32_t i = 0; i < rework->old->runs.count; i++) {
        const RunId run = ID_AT(RunId, i);
        rework_old_points(rework, run, &points);
        piece.count = 0;
        for (uint32_t point = 0; point < points.count; point++) {
            ARRAY_PUSH(&piece, points.items[point]);
            for (; next < cuts->count && ID_EQUAL(cuts->items[next].run, run) &&
                   cuts->items[next].point == point;
                 next++) {
                ends[cuts->items[next].end] = divide(rework, &cuts->items[next], &piece);
            }
        }
        if (piece.count > 1) {
            rework_add_run(rework, run, NULL, &piece, track_run(rework->old, run)->traits);
        }
    }
    ARRAY_FREE(&points);
    ARRAY_FREE(&piece);
}

// A cubic Hermite curve.
static void add_link(Rework *rework, const Link *link, const Vec3 ends[2]) {
    const Vec2 out = vec2_scale(cursor_pose(rework->old, NULL, link->from).heading, link->length_m);
    const Vec2 in = vec2_scale(cursor_pose(rework->old, NULL, link->to).heading, link->length_m);
    const uint32_t steps = 1 + (uint32_t)(link->length_m / POINT_SPACING_M);
    Points points = {0};
    for (uint32_t i = 0; i <= steps; i++) {
        const double t = (double)i / steps;
        const Vec3 eased = vec3_between(ends[0], ends[1], t * t * (3 - 2 * t));
        const Vec2 swing =
            vec2_subtract(vec2_scale(out, t * (1 - t) * (1 - t)), vec2_scale(in, t * t * (1 - t)));
        ARRAY_PUSH(&points, (Vec3){eased.x + swing.x, eased.y + swing.y,
                                   vec3_between(ends[0], ends[1], t).z});
    }
    RunTraits traits = track_run(rework->old, leg_run(link->from.leg))->traits;
    const double curve_mps = sqrt(SIDEWAYS_MPS2 * link->radius_m);
    traits.speed_limit_mps[FORWARD] = traits.speed_limit_mps[BACKWARD] =
        MINIMUM(track_leg_limit_mps(rework->old, link->from.leg), curve_mps);
    traits.traffic = TRAFFIC_BOTH_WAYS;
    traits.siding = false;
    if (are_apart(ends[0], ends[1], 2 * TRACK_JOIN_M)) {
        rework_add_run(rework, (RunId){0}, "link", &points, traits);
    }
    ARRAY_FREE(&points);
}

void laying_plan(Rework *rework, const Links *links) {
    Cuts cuts = {0};
    Points points = {0};
    ARRAY_EACH (const Link, link, &links->chosen) {
        ARRAY_PUSH(&cuts, cut_at(rework, link->from, cuts.count, &points));
        ARRAY_PUSH(&cuts, cut_at(rework, link->to, cuts.count, &points));
    }
    ARRAY_SORT(&cuts, compare_cuts);
    Vec3 *ends = NEW(Vec3, cuts.count);
    add_old_runs(rework, &cuts, ends);
    for (uint32_t i = 0; i < links->chosen.count; i++) {
        add_link(rework, &links->chosen.items[i], &ends[2 * (size_t)i]);
    }
    free(ends);
    ARRAY_FREE(&points);
    ARRAY_FREE(&cuts);
}
