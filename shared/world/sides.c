// Maps seldom say which way a track is run, nor which two make a double line. So each run looks
// sideways for a track that lies alongside. Those that have a direction vote by their length for
// the side that trains keep to, and the rest follow that.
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

int32_t sides_look(const Track *track, Cursor place) {
    Look look = {track, &track_run(track, leg_run(place.leg))->traits,
                 cursor_pose(track, NULL, place), false, false};
    const Vec2 eye = vec3_plan(look.pose.at);
    const Vec2 arm = vec2_scale((Vec2){-look.pose.heading.y, look.pose.heading.x}, NEIGHBOUR_FAR_M);
    track_visit_along(track, vec2_subtract(eye, arm), vec2_add(eye, arm), 0, look_at_pieces, &look);
    return (int32_t)look.left - (int32_t)look.right;
}

// The mean of some looks from a run going forward.
static double look_along_run(const Track *track, RunId id) {
    const double length_m = track_run(track, id)->length_m;
    const uint32_t count = (uint32_t)MINIMUM(1 + length_m / SAMPLE_M, SAMPLES);
    double sum = 0;
    for (uint32_t i = 1; i <= count; i++) {
        sum += sides_look(track, cursor_at(track, id, length_m * i / (count + 1), FORWARD));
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

void sides_count_tags(const Track *track, SideVotes votes[TRACK_KIND_COUNT]) {
    memset(votes, 0, TRACK_KIND_COUNT * sizeof *votes);
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const Run *run = &track->runs.items[i];
        if (given_sense(run) != 0) {
            side_votes_add(&votes[run->traits.kind], run->length_m * given_sense(run) *
                                                         look_along_run(track, ID_AT(RunId, i)));
        }
    }
}

// A kind whose own tracks show nothing goes by all the others.
void sides_settle(const World *world, KeepSide sides[TRACK_KIND_COUNT]) {
    bool settled = true;
    for (TrackKind kind = 0; kind < TRACK_KIND_COUNT; kind++) {
        sides[kind] = world->keep[kind].side;
        settled &= sides[kind] != KEEP_AUTO;
    }
    if (settled) {
        return;
    }
    SideVotes votes[TRACK_KIND_COUNT];
    sides_count_tags(world->track, votes);
    double all_m = 0;
    for (TrackKind kind = 0; kind < TRACK_KIND_COUNT; kind++) {
        all_m += votes[kind].right_m - votes[kind].left_m;
    }
    for (TrackKind kind = 0; kind < TRACK_KIND_COUNT; kind++) {
        const double own_m = votes[kind].right_m - votes[kind].left_m;
        if (sides[kind] == KEEP_AUTO) {
            sides[kind] = (own_m != 0 ? own_m : all_m) < 0 ? KEEP_LEFT : KEEP_RIGHT;
        }
    }
}

bool *sides_find_wrong(const World *world) {
    const Track *track = world->track;
    KeepSide sides[TRACK_KIND_COUNT];
    sides_settle(world, sides);
    bool *wrong = NEW(bool, track_leg_count(track));
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const RunId id = ID_AT(RunId, i);
        const Run *run = track_run(track, id);
        double sense = given_sense(run);
        if (sense == 0) {
            sense = look_along_run(track, id) * (sides[run->traits.kind] == KEEP_LEFT ? -1 : 1);
        }
        wrong[ID_INDEX(leg_of(id, FORWARD))] = sense < 0;
        wrong[ID_INDEX(leg_of(id, BACKWARD))] = sense > 0;
    }
    return wrong;
}
