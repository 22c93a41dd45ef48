#include "world/sides.h"

#define NEIGHBOUR_NEAR_M 2.0
#define NEIGHBOUR_FAR_M 12.0
#define SAMPLES 3

// 1 when every track that runs alongside this place lies to its left, -1 when to its right.
static int32_t neighbours_side(const Track *track, Cursor place, TrackHits *hits) {
    const TrackPose own = cursor_pose(track, NULL, place);
    const RunTraits *traits = &track_run(track, leg_run(place.leg))->traits;
    bool left = false;
    bool right = false;
    track_within(track, vec3_plan(own.at), NEIGHBOUR_FAR_M, hits);
    ARRAY_EACH (const TrackHit, hit, hits) {
        const RunTraits *other = &track_run(track, hit->run)->traits;
        const TrackPose pose =
            cursor_pose(track, NULL, cursor_at(track, hit->run, hit->offset_m, FORWARD));
        const double aside_m =
            vec2_cross(own.heading, vec2_subtract(vec3_plan(pose.at), vec3_plan(own.at)));
        const bool alongside =
            fabs(vec2_dot(own.heading, pose.heading)) > 0.95 && fabs(own.at.z - pose.at.z) < 2;
        if (alongside && other->kind == traits->kind && (traits->siding || !other->siding)) {
            left |= aside_m > NEIGHBOUR_NEAR_M;
            right |= aside_m < -NEIGHBOUR_NEAR_M;
        }
    }
    return (int32_t)left - (int32_t)right;
}

// 1 for a run that is meant to be run forward, -1 for backward, 0 for either.
static int32_t given_sense(const Run *run) {
    if (run->traits.traffic == TRAFFIC_BOTH_WAYS) {
        return 0;
    }
    return run->traits.traffic == TRAFFIC_MOSTLY_BACKWARD ? -1 : 1;
}

bool *sides_find_wrong(const Track *track) {
    int32_t *sides = NEW(int32_t, track->runs.count);
    TrackHits hits = {0};
    double keeping_right_m = 0;
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const Run *run = &track->runs.items[i];
        for (uint32_t sample = 1; sample <= SAMPLES; sample++) {
            const Cursor place =
                cursor_at(track, ID_AT(RunId, i), run->length_m * sample / (SAMPLES + 1), FORWARD);
            sides[i] += neighbours_side(track, place, &hits);
        }
        keeping_right_m += run->length_m * sides[i] * given_sense(run);
    }
    bool *wrong = NEW(bool, track_leg_count(track));
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const int32_t given = given_sense(&track->runs.items[i]);
        const int32_t guessed = keeping_right_m >= 0 ? sides[i] : -sides[i];
        const int32_t sense = given != 0 ? given : guessed;
        wrong[ID_INDEX(leg_of(ID_AT(RunId, i), FORWARD))] = sense < 0;
        wrong[ID_INDEX(leg_of(ID_AT(RunId, i), BACKWARD))] = sense > 0;
    }
    ARRAY_FREE(&hits);
    free(sides);
    return wrong;
}
