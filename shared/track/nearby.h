// The spatial index: which track lies near a point. Its size follows the number of pieces, not
// their length.
#pragma once

#include "track/graph.h"

// The point of a run that is nearest to the one asked about, in plan.
typedef struct {
    RunId run;
    double offset_m;
    double distance_m;
} TrackHit;

typedef ARRAY(TrackHit) TrackHits;

// The run is null when none is within reach. Ties go to the lowest id.
TrackHit track_nearest(const Track *track, Vec2 point, double reach_m);

// Replaces `hits` with one hit for each run within reach, by id.
void track_within(const Track *track, Vec2 point, double reach_m, TrackHits *hits);
