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

// Finds the piece of the walk's leg that lies `behind_m` from the front.
static void enter_leg(PieceWalk *walk, double behind_m) {
    const LegId leg = walk->trail->legs.items[walk->leg];
    walk->run = track_run(walk->track, leg_run(leg));
    walk->forward = leg_direction(leg) == FORWARD;
    const double from_end_m = behind_m - walk->leg_end_m;
    const double offset_m = walk->forward ? walk->run->length_m - from_end_m : from_end_m;
    walk->piece = walk->run->first_piece;
    for (uint32_t left = walk->run->piece_count; left > 1; left -= left / 2) {
        if (walk->track->pieces.items[walk->piece + left / 2].start_m <= offset_m) {
            walk->piece += left / 2;
        }
    }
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
    enter_leg(walk, walk->leg_end_m);
    return true;
}

static float piece_slope(const PieceWalk *walk) {
    const double gradient = walk->track->pieces.items[walk->piece].gradient;
    return (float)((walk->forward ? gradient : 0 - gradient) / sqrt(1 + gradient * gradient));
}

void survey_train(Fleet *fleet, Train *train) {
    Motion *motion = &train->motion;
    if (survey_holds(train)) {
        return;
    }
    const Track *track = fleet->world->track;
    const Trail *trail = &train->trail;
    Vehicles *vehicles = &fleet->vehicles;
    PieceWalk walk = {track, trail,
                      .leg_end_m =
                          trail->front_m - track_leg_length_m(track, trail->legs.items[0])};
    enter_leg(&walk, 0);
    float slope = piece_slope(&walk);
    double ahead_m = INFINITY;
    double back_m = INFINITY;
    double behind_m = 0;
    motion->sharpest_per_m = 0;
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        const double length_m = fleet_stock(fleet, i)->shape.length_m;
        const double middle_m = behind_m + length_m / 2;
        while (middle_m > walk.far_m && next_piece(&walk)) {
            slope = piece_slope(&walk);
        }
        vehicles->slope[i] = slope;
        vehicles->bend_per_m[i] = fleet->curves.bend_per_m[walk.piece];
        motion->sharpest_per_m = MAXIMUM(motion->sharpest_per_m, vehicles->bend_per_m[i]);
        ahead_m = MINIMUM(ahead_m, middle_m - walk.near_m);
        back_m = MINIMUM(back_m, walk.far_m - middle_m);
        behind_m += length_m + vehicles->gap_m[i];
    }
    motion->survey_low_m = train->travel_m - back_m;
    motion->survey_high_m = train->travel_m + ahead_m;
}
