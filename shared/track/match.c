#include "track/match.h"

#include "track/nearby.h"

#define SAME 1e-7         // in metres, or as a slope; far below what a path tells apart
#define ALIKE_COSINE 0.9  // a track that turns off by more is another
#define NAMESAKE_M 0.02   // decides between the branches of a turnout, which begin as one
#define HEIGHT_WEIGHT 0.1 // decides between a bridge and what is under it
#define SAMPLE_M 5.0

static bool pieces_agree(const TrackPiece *a, const TrackPiece *b) {
    return vec2_distance(vec3_plan(a->start), vec3_plan(b->start)) < SAME &&
           fabs(a->start.z - b->start.z) < SAME && vec2_distance(a->heading, b->heading) < SAME &&
           fabs(a->curvature_per_m - b->curvature_per_m) < SAME &&
           fabs(a->gradient - b->gradient) < SAME;
}

static bool runs_agree(const Track *to, RunId id, const Track *from, const Run *old) {
    const Run *run = ID_IS_NULL(id) ? NULL : track_run(to, id);
    bool agree = run != NULL && run->piece_count == old->piece_count &&
                 fabs(run->length_m - old->length_m) < SAME &&
                 run_traits_equal(&run->traits, &old->traits);
    for (uint32_t i = 0; agree && i < old->piece_count; i++) {
        agree = pieces_agree(&to->pieces.items[run->first_piece + i],
                             &from->pieces.items[old->first_piece + i]);
    }
    return agree;
}

RunId match_run(const Track *to, const Track *from, RunId run) {
    const Run *old = track_run(from, run);
    RunId id = track_find_run(to, old->name);
    if (!runs_agree(to, id, from, old)) {
        const Cursor middle = {leg_of(run, FORWARD), old->length_m / 2};
        const LegId leg = match_place(to, from, middle, TRACK_JOIN_M).leg;
        id = ID_IS_NULL(leg) ? (RunId){0} : leg_run(leg);
    }
    return runs_agree(to, id, from, old) ? id : (RunId){0};
}

// A hit as a place that faces the way of a pose, or with a null leg if it lies across that.
static Cursor face_like(const Track *track, const TrackHit *hit, const TrackPose *pose) {
    const Cursor forward = cursor_at(track, hit->run, hit->offset_m, FORWARD);
    const double cosine = vec2_dot(cursor_pose(track, NULL, forward).heading, pose->heading);
    if (fabs(cosine) < ALIKE_COSINE) {
        return (Cursor){0};
    }
    return cosine > 0 ? forward : cursor_reverse(track, forward);
}

Cursor match_place(const Track *to, const Track *from, Cursor place, double reach_m) {
    const TrackPose pose = cursor_pose(from, NULL, place);
    const RunId namesake = track_find_run(to, track_run(from, leg_run(place.leg))->name);
    Cursor best = {0};
    double best_m = INFINITY;
    TrackHits hits = {0};
    track_within(to, vec3_plan(pose.at), reach_m, &hits);
    ARRAY_EACH (const TrackHit, hit, &hits) {
        const Cursor cursor = face_like(to, hit, &pose);
        if (ID_IS_NULL(cursor.leg)) {
            continue;
        }
        const double cost_m = hit->distance_m + (ID_EQUAL(hit->run, namesake) ? 0 : NAMESAKE_M) +
                              HEIGHT_WEIGHT * fabs(cursor_pose(to, NULL, cursor).at.z - pose.at.z);
        if (cost_m < best_m) {
            best = cursor;
            best_m = cost_m;
        }
    }
    ARRAY_FREE(&hits);
    return best;
}

typedef struct {
    const Track *to;
    const Track *from;
    const Trail *old;
} Tracing;

// From a place on the new track to the old trail, so far behind its front.
static Vec3 offset_at(const Tracing *tracing, Cursor place, double behind_m) {
    const Vec3 at = cursor_pose(tracing->to, NULL, place).at;
    const Vec3 old =
        cursor_pose(tracing->from, NULL, trail_cursor(tracing->old, tracing->from, behind_m)).at;
    return (Vec3){at.x - old.x, at.y - old.y, at.z - old.z};
}

// What it counts against a leg that the old trail had a run of another name there.
static double stranger_m(const Tracing *tracing, LegId leg, double behind_m) {
    const LegId old = trail_cursor(tracing->old, tracing->from, behind_m).leg;
    const char *name = track_run(tracing->from, leg_run(old))->name;
    return strcmp(track_run(tracing->to, leg_run(leg))->name, name) == 0 ? 0 : NAMESAKE_M;
}

// Of the legs that lead on backwards, the one that keeps nearest to the old trail. Its middle
// counts too, since a loop ends where its main line does.
static LegId nearest_exit(const Tracing *tracing, LegList exits, double behind_m) {
    LegId best = {0};
    double best_m = INFINITY;
    for (uint32_t i = 0; i < exits.count; i++) {
        const LegId leg = exits.items[i];
        const double far_m =
            MINIMUM(track_leg_length_m(tracing->to, leg), tracing->old->length_m - behind_m);
        const Vec3 far = offset_at(tracing, (Cursor){leg, far_m}, behind_m + far_m);
        const Vec3 middle = offset_at(tracing, (Cursor){leg, far_m / 2}, behind_m + far_m / 2);
        const double apart_m = vec2_length(vec3_plan(far)) + vec2_length(vec3_plan(middle)) +
                               stranger_m(tracing, leg, behind_m + far_m / 2);
        if (apart_m < best_m) {
            best = leg;
            best_m = apart_m;
        }
    }
    return best;
}

static bool trace_back(const Tracing *tracing, Cursor front, Trail *trail) {
    trail->legs.count = 0;
    ARRAY_PUSH(&trail->legs, front.leg);
    trail->front_m = front.along_m;
    trail->length_m = tracing->old->length_m;
    for (double covered_m = front.along_m; covered_m < trail->length_m - TRACK_JOIN_M;) {
        const LegList exits = track_exits(tracing->to, leg_reverse(ARRAY_LAST(&trail->legs)));
        const LegId exit = nearest_exit(tracing, exits, covered_m);
        if (ID_IS_NULL(exit)) {
            return false;
        }
        ARRAY_PUSH(&trail->legs, leg_reverse(exit));
        covered_m += track_leg_length_m(tracing->to, exit);
    }
    return true;
}

static TrailFit measure_fit(const Tracing *tracing, const Trail *trail) {
    TrailFit fit = {.same_traits = true};
    const uint32_t steps = (uint32_t)(trail->length_m / SAMPLE_M) + 1;
    for (uint32_t i = 0; i <= steps; i++) {
        const double behind_m = trail->length_m * i / steps;
        const Cursor place = trail_cursor(trail, tracing->to, behind_m);
        const Vec3 offset = offset_at(tracing, place, behind_m);
        fit.aside_m = MAXIMUM(fit.aside_m, vec2_length(vec3_plan(offset)));
        fit.above_m = MAXIMUM(fit.above_m, fabs(offset.z));
        const LegId old = trail_cursor(tracing->old, tracing->from, behind_m).leg;
        fit.same_traits &= run_traits_equal(&track_run(tracing->to, leg_run(place.leg))->traits,
                                            &track_run(tracing->from, leg_run(old))->traits);
    }
    return fit;
}

// Near a turnout the front fits either branch, and only the rest of the trail can tell.
TrailFit match_trail(Trail *trail, const Track *to, const Trail *old, const Track *from,
                     double reach_m) {
    const Tracing tracing = {to, from, old};
    const TrackPose pose = cursor_pose(from, NULL, trail_front(old));
    TrailFit best = {.aside_m = INFINITY};
    double best_m = INFINITY;
    Trail trial = {0};
    TrackHits hits = {0};
    track_within(to, vec3_plan(pose.at), reach_m, &hits);
    ARRAY_EACH (const TrackHit, hit, &hits) {
        const Cursor front = face_like(to, hit, &pose);
        if (ID_IS_NULL(front.leg) || !trace_back(&tracing, front, &trial)) {
            continue;
        }
        const TrailFit fit = measure_fit(&tracing, &trial);
        const double cost_m =
            fit.aside_m + HEIGHT_WEIGHT * fit.above_m + stranger_m(&tracing, front.leg, 0);
        if (fit.aside_m <= reach_m && cost_m < best_m) {
            best = fit;
            best_m = cost_m;
            trail_copy(trail, &trial);
        }
    }
    ARRAY_FREE(&hits);
    trail_free(&trial);
    return best;
}
