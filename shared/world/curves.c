#include "world/curves.h"

#define BASE_M 30.0
#define LIMIT_STEP_MPS (5 / KMH_PER_MPS)

// The angle that a piece turns through within a range of offsets.
static double turn_within_rad(const Track *track, const Run *run, uint32_t piece, double from_m,
                              double to_m) {
    const TrackPiece *shape = &track->pieces.items[piece];
    const double end_m = piece_end_m(track, run, piece);
    return shape->curvature_per_m * (MINIMUM(end_m, to_m) - MAXIMUM(shape->start_m, from_m));
}

// The mean curvature over a base centred on the piece, but never more than its own.
static double felt_bend_per_m(const Track *track, const Run *run, uint32_t piece) {
    const TrackPiece *pieces = track->pieces.items;
    if (pieces[piece].curvature_per_m == 0) {
        return 0;
    }
    const double from_m = (pieces[piece].start_m + piece_end_m(track, run, piece) - BASE_M) / 2;
    const double to_m = from_m + BASE_M;
    uint32_t i = piece;
    while (i > run->first_piece && pieces[i].start_m > from_m) {
        i--;
    }
    double turn_rad = 0;
    for (; i < run->first_piece + run->piece_count && pieces[i].start_m < to_m; i++) {
        turn_rad += turn_within_rad(track, run, i, from_m, to_m);
    }
    return MINIMUM(fabs(turn_rad) / BASE_M, fabs(pieces[piece].curvature_per_m));
}

// A limit takes in the next when the two are close and alike, so that a curve gets few of them.
static void add_limit(Curves *curves, uint32_t first_of_run, CurveLimit limit) {
    CurveLimit *last = curves->limits.count > first_of_run ? &ARRAY_LAST(&curves->limits) : NULL;
    if (last != NULL && limit.from_m - last->to_m < BASE_M &&
        (limit.speed_mps == last->speed_mps || limit.to_m - last->from_m < BASE_M)) {
        last->to_m = limit.to_m;
        last->speed_mps = MINIMUM(last->speed_mps, limit.speed_mps);
    } else {
        ARRAY_PUSH(&curves->limits, limit);
    }
}

static void judge_run(Curves *curves, const Track *track, const Run *run) {
    const uint32_t first_of_run = curves->limits.count;
    const double line_mps =
        MAXIMUM(run->traits.speed_limit_mps[FORWARD], run->traits.speed_limit_mps[BACKWARD]);
    for (uint32_t i = run->first_piece; i < run->first_piece + run->piece_count; i++) {
        const double bend_per_m = felt_bend_per_m(track, run, i);
        curves->bend_per_m[i] = (float)bend_per_m;
        if (line_mps * line_mps * bend_per_m > CURVE_PERMITTED_MPS2) {
            const double steps = floor(sqrt(CURVE_PERMITTED_MPS2 / bend_per_m) / LIMIT_STEP_MPS);
            add_limit(curves, first_of_run,
                      (CurveLimit){track->pieces.items[i].start_m, piece_end_m(track, run, i),
                                   MAXIMUM(steps, 1) * LIMIT_STEP_MPS});
        }
    }
}

Curves curves_create(const Track *track) {
    Curves curves = {.bend_per_m = NEW(float, track->pieces.count),
                     .first_limit = NEW(uint32_t, track->runs.count + 1)};
    ARRAY_RESERVE(&curves.limits, 1);
    for (uint32_t i = 0; i < track->runs.count; i++) {
        judge_run(&curves, track, &track->runs.items[i]);
        curves.first_limit[i + 1] = curves.limits.count;
    }
    return curves;
}

void curves_free(Curves *curves) {
    free(curves->bend_per_m);
    free(curves->first_limit);
    ARRAY_FREE(&curves->limits);
}

CurveLimitList curves_limits(const Curves *curves, RunId run) {
    const uint32_t *first = &curves->first_limit[ID_INDEX(run)];
    return (CurveLimitList){curves->limits.items + first[0], first[1] - first[0]};
}

double curves_sharpest_per_m(const Track *track, RunId id) {
    const Run *run = track_run(track, id);
    double sharpest_per_m = 0;
    for (uint32_t i = run->first_piece; i < run->first_piece + run->piece_count; i++) {
        const double bend_per_m = felt_bend_per_m(track, run, i);
        sharpest_per_m = MAXIMUM(sharpest_per_m, bend_per_m);
    }
    return sharpest_per_m;
}
