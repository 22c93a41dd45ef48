// The room that vehicles take beside the track. A body lies on the line through its bogies, so on
// and near a curve its middle is thrown inward and its ends outward.
#pragma once

#include "track/layout.h"

// Two bodies pass if their centre lines are this far apart.
#define PASSING_M 2.9
#define TRAM_PASSING_M 2.5

#define THROW_MAX_M 8.0 // only a kink that no vehicle could take gives more

// A curve throws nothing further off than this, from a coach's end to its far bogie.
#define THROW_FELT_M 23.0

// The furthest that a body's centre line gets from the track's.
typedef struct {
    double left_m;
    double right_m;
} Throw;

// What room is left for: a tram on track for trams, and a long coach elsewhere.
VehicleShape throw_shape(const Track *track, RunId run);

// For that vehicle, on any path through the place.
Throw track_throw(const Track *track, Cursor place);

// By how much a vehicle is thrown further than a tram, on a curve of radius 1 m; or 0.
double throw_beyond_tram_m2(VehicleShape shape);
