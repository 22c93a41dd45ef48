// How far track strays from the shape that a feed has drawn for a trip.
#pragma once

#include "base/grid.h"
#include "track/track.h"

typedef struct {
    Vec2 from;
    Vec2 to;
} Dash;

// Begin with trace_create. It borrows the track.
typedef struct {
    const Track *track;
    ARRAY(Dash) dashes;
    Grid grid; // of their middles
    Indices near;
    uint32_t *first_sum; // by run: an index + 1, once it has been measured
    Indices measured;    // those runs
    ARRAY(float) sums_m; // of what is astray, up to each sample along a run
} Trace;

Trace trace_create(const Track *track);
void trace_free(Trace *trace);

// Takes another shape. From one with no points, nothing strays.
void trace_draw(Trace *trace, const Vec2 *points, uint32_t count);

// The metres between two places on a leg that are off the shape. Those beside it count in part.
double trace_astray_m(Trace *trace, LegId leg, double from_m, double to_m);
