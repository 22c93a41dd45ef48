#include "world/sides.h"

#define NEIGHBOUR_NEAR_M 2.0
#define NEIGHBOUR_FAR_M 12.0
#define SAMPLES 3
#define SAMPLE_M 150.0 // a shorter run has fewer
#define ALONGSIDE_COSINE 0.95
#define ALONGSIDE_HEIGHT_M 2.0

// A look to both sides from one place.
typedef struct {
    const Track *track;
    const RunTraits *traits;
    TrackPose pose;
    bool left;
    bool right;
} Look;

static void look_at_piece(Look *look, const Run *run, uint32_t index) {
    const TrackPiece *piece = &look->track->pieces.items[index];
    const Vec2 eye = vec3_plan(look->pose.at);
    const Vec2 heading = look->pose.heading;
    const double start_m = vec2_dot(heading, vec2_subtract(vec3_plan(piece->start), eye));
    const double end_m = vec2_dot(heading, vec2_subtract(piece_end(look->track, run, index), eye));
    if ((start_m > 0) == (end_m > 0)) {
        return;
    }
    Vec2 own_heading;
    const Vec3 at = piece_point(
        piece, piece_length_m(look->track, run, index) * start_m / (start_m - end_m), &own_heading);
    const double aside_m = vec2_cross(heading, vec2_subtract(vec3_plan(at), eye));
    if (fabs(aside_m) <= NEIGHBOUR_FAR_M &&
        fabs(vec2_dot(heading, own_heading)) > ALONGSIDE_COSINE &&
        fabs(look->pose.at.z - at.z) < ALONGSIDE_HEIGHT_M) {
        look->left |= aside_m > NEIGHBOUR_NEAR_M;
        look->right |= aside_m < -NEIGHBOUR_NEAR_M;
    }
}

static bool look_at_pieces(void *context, RunId id, uint32_t first_piece, uint32_t count) {
    Look *look = context;
    const Run *run = track_run(look->track, id);
    if (run->traits.kind == look->traits->kind && (look->traits->siding || !run->traits.siding)) {
        for (uint32_t i = first_piece; i < first_piece + count; i++) {
            look_at_piece(look, run, i);
        }
    }
    return !(look->left && look->right);
}

// 1 when every track that runs alongside this place lies to its left, -1 when to its right.
static int32_t neighbours_side(const Track *track, Cursor place) {
    Look look = {track, &track_run(track, leg_run(place.leg))->traits,
                 cursor_pose(track, NULL, place), false, false};
    const Vec2 eye = vec3_plan(look.pose.at);
    const Vec2 arm = vec2_scale((Vec2){-look.pose.heading.y, look.pose.heading.x}, NEIGHBOUR_FAR_M);
    track_visit_along(track, vec2_subtract(eye, arm), vec2_add(eye, arm), 0, look_at_pieces, &look);
    return (int32_t)look.left - (int32_t)look.right;
}

// The same for a run going forward, from -1 to 1.
static double run_neighbours_side(const Track *track, RunId id) {
    const double length_m = track_run(track, id)->length_m;
    const uint32_t count = (uint32_t)MINIMUM(1 + length_m / SAMPLE_M, SAMPLES);
    double sum = 0;
    for (uint32_t i = 1; i <= count; i++) {
        sum += neighbours_side(track, cursor_at(track, id, length_m * i / (count + 1), FORWARD));
    }
    return sum / count;
}

// 1 for a run that is meant to be run forward, -1 for backward, 0 for either.
static int32_t given_sense(const Run *run) {
    if (run->traits.traffic == TRAFFIC_BOTH_WAYS) {
        return 0;
    }
    return run->traits.traffic == TRAFFIC_MOSTLY_BACKWARD ? -1 : 1;
}

bool *sides_find_wrong(const Track *track) {
    double *sides = NEW(double, track->runs.count);
    double keeping_right_m = 0;
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const Run *run = &track->runs.items[i];
        sides[i] = run_neighbours_side(track, ID_AT(RunId, i));
        keeping_right_m += run->length_m * sides[i] * given_sense(run);
    }
    bool *wrong = NEW(bool, track_leg_count(track));
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const int32_t given = given_sense(&track->runs.items[i]);
        const double guessed = keeping_right_m >= 0 ? sides[i] : -sides[i];
        const double sense = given != 0 ? given : guessed;
        wrong[ID_INDEX(leg_of(ID_AT(RunId, i), FORWARD))] = sense < 0;
        wrong[ID_INDEX(leg_of(ID_AT(RunId, i), BACKWARD))] = sense > 0;
    }
    free(sides);
    return wrong;
}
