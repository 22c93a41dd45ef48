// The slope and the bend under the middle of each vehicle. They hold until some vehicle passes from
// one piece of track to the next, which on open line is seldom.
#include "physics/step.h"

// A piece under a train, with its ends as distances behind the train's front.
typedef struct {
    const Track *track;
    const Trail *trail;
    uint32_t leg;
    double leg_end_m;
    const Run *run;
    bool forward;
    uint32_t piece;
    double near_m;
    double far_m;
} PieceWalk;

static void measure_piece(PieceWalk *walk) {
    const double start_m = walk->track->pieces.items[walk->piece].start_m;
    const double end_m = piece_end_m(walk->track, walk->run, walk->piece);
    walk->near_m = walk->leg_end_m + (walk->forward ? walk->run->length_m - end_m : start_m);
    walk->far_m = walk->near_m + end_m - start_m;
}

// Finds the piece of the walk's leg that lies `behind_m` from the front. It is quickest when that
// is `likely`.
static void enter_leg(PieceWalk *walk, double behind_m, uint32_t likely) {
    const LegId leg = walk->trail->legs.items[walk->leg];
    walk->run = track_run(walk->track, leg_run(leg));
    walk->forward = leg_direction(leg) == FORWARD;
    const double from_end_m = behind_m - walk->leg_end_m;
    const double offset_m = walk->forward ? walk->run->length_m - from_end_m : from_end_m;
    const TrackPiece *pieces = walk->track->pieces.items;
    uint32_t piece = walk->run->first_piece;
    uint32_t left = walk->run->piece_count;
    if (likely - piece < left && pieces[likely].start_m <= offset_m &&
        offset_m < piece_end_m(walk->track, walk->run, likely)) {
        piece = likely;
        left = 1;
    }
    for (; left > 1; left -= left / 2) {
        piece += pieces[piece + left / 2].start_m <= offset_m ? left / 2 : 0;
    }
    walk->piece = piece;
    measure_piece(walk);
}

// False at the end of the trail.
static bool next_piece(PieceWalk *walk) {
    const uint32_t last = walk->run->first_piece + (walk->forward ? 0 : walk->run->piece_count - 1);
    if (walk->piece != last) {
        walk->piece = walk->forward ? walk->piece - 1 : walk->piece + 1;
        measure_piece(walk);
        return true;
    }
    if (walk->leg + 1 == walk->trail->legs.count) {
        return false;
    }
    walk->leg++;
    walk->leg_end_m += walk->run->length_m;
    enter_leg(walk, walk->leg_end_m, 0);
    return true;
}

static float piece_slope(const PieceWalk *walk) {
    const double gradient = walk->track->pieces.items[walk->piece].gradient;
    return (float)((walk->forward ? gradient : 0 - gradient) / sqrt(1 + gradient * gradient));
}

void survey_train(Fleet *fleet, Train *train) {
    Motion *motion = &train->motion;
    if (motion->prepared && train->travel_m >= motion->survey_low_m &&
        train->travel_m <= motion->survey_high_m) {
        return;
    }
    const Track *track = fleet->world->track;
    const Trail *trail = &train->trail;
    Vehicles *vehicles = &fleet->vehicles;
    PieceWalk walk = {track, trail,
                      .leg_end_m =
                          trail->front_m - track_leg_length_m(track, trail->legs.items[0])};
    enter_leg(&walk, 0, train->surveyed_piece);
    train->surveyed_piece = walk.piece;
    const Formation *formation = train_formation(fleet, train);
    const float *gap_m = vehicles->gap_m + train->first;
    float *slope = vehicles->slope + train->first;
    float *bend_per_m = vehicles->bend_per_m + train->first;
    double ahead_m = INFINITY;
    double back_m = INFINITY;
    float middle_m = FORMATION_AT(formation, length_m, 0) / 2;
    motion->sharpest_per_m = 0;
    // Each time round, the vehicles whose middles are on one piece.
    for (uint32_t i = 0; i < train->count;) {
        bool more = true;
        while (more && middle_m > walk.far_m) {
            more = next_piece(&walk);
        }
        const float far_m = more ? (float)walk.far_m : INFINITY;
        const float own_slope = piece_slope(&walk);
        const float own_bend_per_m = fleet->curves.bend_per_m[walk.piece];
        motion->sharpest_per_m = MAXIMUM(motion->sharpest_per_m, own_bend_per_m);
        ahead_m = MINIMUM(ahead_m, middle_m - walk.near_m);
        float last_m = 0;
        do {
            slope[i] = own_slope;
            bend_per_m[i] = own_bend_per_m;
            last_m = middle_m;
            const uint32_t next = MINIMUM(i + 1, train->count - 1);
            middle_m += gap_m[i] + (FORMATION_AT(formation, length_m, i) +
                                    FORMATION_AT(formation, length_m, next)) /
                                       2;
        } while (++i < train->count && middle_m <= far_m);
        back_m = MINIMUM(back_m, walk.far_m - last_m);
    }
    motion->survey_low_m = train->travel_m - back_m;
    motion->survey_high_m = train->travel_m + ahead_m;
}
