// Which trains are near each other along the track. Each has an envelope: what it covers, and a
// margin along every way on from its ends. That is renewed only when it has used the margin up, so
// a train with nothing near it costs four comparisons a tick. The margin is longer in the way that
// it moves.
#pragma once

#include "train/fleet.h"

// Ends that are closer than this are always found.
#define VICINITY_REACH_M 8.0

typedef ARRAY(Train *) TrainList;

Vicinity *vicinity_create(const Zones *zones);
void vicinity_free(Vicinity *vicinity);

// Renews a train's envelope and its leeway.
void vicinity_enter(Fleet *fleet, Train *train);
void vicinity_leave(Fleet *fleet, Train *train);

// The trains that may be near, in order of id: itself too, if it may be near its own tail. The list
// lasts until the next call. Envelopes are not saved, so no result may depend on which others it
// has.
const TrainList *vicinity_neighbours(Fleet *fleet, const Train *train);

// At least the trains that cover part of a run between two offsets, in order of id. The list lasts
// until the next call.
const TrainList *vicinity_trains_on(Fleet *fleet, RunId run, double from_m, double to_m);

static inline bool train_is_crowded(const Fleet *fleet, const Train *train) {
    return (fleet_squad(fleet, ID_INDEX(train->id))->crowded & squad_bit(ID_INDEX(train->id))) != 0;
}

// Moves a train's front by a signed distance and gives it a new length, if that is within its
// leeway. It touches nothing but the train.
static inline bool train_move_freely(Train *train, double distance_m, double length_m) {
    const Leeway *leeway = &train->leeway;
    const double front_m = train->trail.front_m + distance_m;
    const float front = (float)front_m;
    const float rear = (float)(front_m - length_m);
    if (!(front > leeway->front_low_m && front < leeway->front_high_m &&
          rear > leeway->rear_low_m && rear < leeway->rear_high_m)) {
        return false;
    }
    train->trail.front_m = front_m;
    train->trail.length_m = length_m;
    train->travel_m += distance_m;
    train->odometer_m += fabs(distance_m);
    return true;
}

// The same for any move, as trail_move does it.
TrackMove train_move(Fleet *fleet, Train *train, double distance_m, double length_m);
