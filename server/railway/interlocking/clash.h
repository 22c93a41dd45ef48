// Which other ways a part of one way runs into. Two ways clash where they overlap on a run, or are
// both in one area.
#pragma once

#include "railway/interlocking/halts.h"

// The part of the other ways to look at.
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
    WayId way;
    double at_m;         // where it begins, on the asking way's scale
    JunctionId junction; // if that is in a junction's fouling zone
    double meets_m;      // where the two first share a run; infinite if they never do
} Clash;

typedef ARRAY(Clash) Clashes;

// Appends one clash for each other way, nearest first.
void clashes_find(const Ways *ways, const Way *way, double from_m, double to_m, Extent extent,
                  Clashes *clashes);

bool clash_exists(const Ways *ways, const Way *way, double from_m, double to_m, Extent extent);

// The nearest alone. Its way is null, and its place infinite, when there is none.
Clash clash_first(const Ways *ways, const Way *way, double from_m, double to_m, Extent extent,
                  Clashes *scratch);

// The first place in a range where the way comes back to a junction that it has passed before by
// another path, and that its train would not yet have cleared. With `from_tail` the train is where
// it is; without, it is imagined running along the range. Infinite when there is none.
double way_meets_itself(const Ways *ways, const Way *way, double from_m, double to_m,
                        bool from_tail);

// The way that holds a junction's blades, or null.
WayId junction_holder(const Ways *ways, JunctionId junction, WayId except);
