// Which way each track of a double line is usually run.
#pragma once

#include "world/world.h"

// How much track shows trains keeping to each side.
typedef struct {
    double left_m;
    double right_m;
} SideVotes;

// 1 when every track that runs alongside this place lies to its left, so that a train there keeps
// right; -1 when to its right; otherwise 0.
int32_t sides_look(const Track *track, Cursor place);

// By kind of track, from the runs that say which way they are run.
void sides_count_tags(const Track *track, SideVotes votes[TRACK_KIND_COUNT]);

// Left or right for each kind of track, also where the world does not say.
void sides_settle(const World *world, KeepSide sides[TRACK_KIND_COUNT]);

// By leg: whether it is the wrong way along its track. That comes from the track's own traffic
// where it has one, and else from which side its neighbour lies on. Where the world does not say
// which side to keep, that is the side that those other tracks show, or the right. The caller frees
// the array.
bool *sides_find_wrong(const World *world);

// `right_m` is negative for the left.
static inline void side_votes_add(SideVotes *votes, double right_m) {
    *(right_m > 0 ? &votes->right_m : &votes->left_m) += fabs(right_m);
}
