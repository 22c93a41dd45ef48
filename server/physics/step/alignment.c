#include "physics/step/alignment.h"

#include <float.h>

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

void alignment_update(Fleet *fleet, Train *train) {
    Motion *motion = &train->motion;
    if (!alignment_is_stale(train)) {
        return;
    }
    const Track *track = fleet->world->track;
    const Trail *trail = &train->trail;
    Vehicles *vehicles = &fleet->vehicles;
    PieceWalk walk = {track, trail,
                      .leg_end_m =
                          trail->front_m - track_leg_length_m(track, trail->legs.items[0])};
    enter_leg(&walk, 0, train->front_piece);
    train->front_piece = walk.piece;
    const Formation *formation = train_formation(fleet, train);
    float *slope = vehicles->slope + train->first;
    float *bend_per_m = vehicles->bend_per_m + train->first;
    double ahead_m = INFINITY;
    double back_m = INFINITY;
    // The gaps are taken to be shared out along the train, which is right to within its slack.
    const double spread = trail->length_m / train->makeup.bodies_m;
    const float *middle_m = formation->middle_m;
    motion->sharpest_per_m = 0;
    // Each time round, the vehicles whose middles are on one piece.
    for (uint32_t i = 0; i < train->count;) {
        bool more = true;
        const double first_m = middle_m[i] * spread;
        while (more && first_m > walk.far_m) {
            more = next_piece(&walk);
        }
        const float far_m = more ? (float)(walk.far_m / spread) : FLT_MAX;
        const float own_slope = piece_slope(&walk);
        const float own_bend_per_m = fleet->curves.bend_per_m[walk.piece];
        motion->sharpest_per_m = MAXIMUM(motion->sharpest_per_m, own_bend_per_m);
        do {
            slope[i] = own_slope;
            bend_per_m[i] = own_bend_per_m;
        } while (middle_m[++i] <= far_m);
        ahead_m = MINIMUM(ahead_m, first_m - walk.near_m);
        back_m = MINIMUM(back_m, walk.far_m - middle_m[i - 1] * spread);
    }
    motion->alignment_low_m = train->travel_m - back_m;
    motion->alignment_high_m = train->travel_m + ahead_m;
}
