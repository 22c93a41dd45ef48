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

// Told of some pieces in a row of one run, and says whether to go on.
typedef bool PieceVisitor(void *context, RunId run, uint32_t first_piece, uint32_t count);

// Visits every piece within reach of a straight line, and some others near it, each once.
void track_visit_along(const Track *track, Vec2 from, Vec2 to, double reach_m, PieceVisitor *visit,
                       void *context);

// Replaces `hits` with one hit for each run within reach, by id.
void track_within(const Track *track, Vec2 point, double reach_m, TrackHits *hits);

// The same, with a further hit for each time that a run comes by again, as out and back round a
// loop.
void track_passes(const Track *track, Vec2 point, double reach_m, TrackHits *hits);
