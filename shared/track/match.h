// Finds what one track has in another: the same runs, places and trails. It goes by where things
// lie, so it sees through runs that were renamed, divided or joined.
#pragma once

#include "track/trail.h"

// The run of `to` that has the very shape and traits of one of `from`, or null.
RunId match_run(const Track *to, const Track *from, RunId run);

// The nearest place within reach that lies the same way. Its leg is null if there is none.
Cursor match_place(const Track *to, const Track *from, Cursor place, double reach_m);

// How well one trail follows another.
typedef struct {
    double aside_m; // the most that they lie apart in plan; infinite if there is no such trail
    double above_m; // the same in height
    bool same_traits;
} TrailFit;

// Lays `trail` on `to`, as near as can be to where `old` lies on `from`.
TrailFit match_trail(Trail *trail, const Track *to, const Trail *old, const Track *from,
                     double reach_m);
