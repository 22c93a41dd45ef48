// Which other paths a part of one path runs into. Two paths clash where they overlap on a run, or
// are both in one area.
#pragma once

#include "railway/interlocking/halts.h"

#define ZONE_NEIGHBOURHOOD_M 150.0 // a junction's zones lie within this of one another

// The part of the other paths to look at.
typedef enum {
    EXTENT_HELD,    // from tail to authority
    EXTENT_GRANTED, // from head to authority
    EXTENT_BOOKED,  // from authority to refuge
    EXTENT_REFUGE,  // where the train will stand in its refuge
    EXTENT_TRIAL,   // the same, or wherever dispatch imagines it
    EXTENT_WANTED,  // from refuge to the end of a refused booking
    EXTENT_AHEAD,   // all beyond the head
    EXTENT_AGAINST, // the same, less those that only follow in the same direction
} Extent;

typedef struct {
    PathId path;
    double at_m;         // where it begins, on the asking path's scale
    JunctionId junction; // if that is in a junction's fouling zone
    double meets_m;      // where the two first share a run; infinite if they never do
} Clash;

typedef ARRAY(Clash) Clashes;

// Appends one clash for each other path, nearest first.
void clashes_find(const Paths *paths, const Path *path, double from_m, double to_m, Extent extent,
                  Clashes *clashes);

bool clash_exists(const Paths *paths, const Path *path, double from_m, double to_m, Extent extent);

// The nearest alone. Its path is null, and its place infinite, when there is none.
Clash clash_first(const Paths *paths, const Path *path, double from_m, double to_m, Extent extent,
                  Clashes *scratch);

// The first place in a range where the path comes back to an area that it has passed before by
// another path, and that its train would not yet have cleared. With `from_tail` the train is where
// it is; without, it is imagined running along the range. Infinite when there is none.
double path_meets_itself(const Paths *paths, const Path *path, double from_m, double to_m,
                         bool from_tail);

// Whether a path takes a leg within the zones of a junction that is at a place on it.
bool path_takes_leg_near(const Path *path, LegId leg, double at_m);

// The path that holds a junction's blades, or null.
PathId junction_holder(const Paths *paths, JunctionId junction, PathId except);
