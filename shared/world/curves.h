// How fast the curves may be taken. Mapped track wobbles over a few metres, so a curve is judged by
// how far it turns over a longer base. Physics and the railway read the same table: a train that
// keeps to these limits is never thrown off.
#pragma once

#include "track/track.h"

// Sideways acceleration. The track has no cant, so both include what cant would take.
#define CURVE_PERMITTED_MPS2 2.5
#define CURVE_DERAILING_MPS2 6.0

// A stretch of a run, by offsets from its first point, that is too sharp for the run's own limit.
typedef struct {
    double from_m;
    double to_m;
    double speed_mps; // a multiple of 5 km/h
} CurveLimit;

typedef struct {
    const CurveLimit *items; // in order of offset, and not overlapping
    uint32_t count;
} CurveLimitList;

// Owns its arrays.
typedef struct {
    float *bend_per_m; // by piece: the curvature that a train feels there, without sign
    ARRAY(CurveLimit) limits;
    uint32_t *first_limit; // by run, and one more
} Curves;

Curves curves_create(const Track *track);
void curves_free(Curves *curves);

// Empty for most runs.
CurveLimitList curves_limits(const Curves *curves, RunId run);

// The greatest bend that is felt on a run.
double curves_sharpest_per_m(const Track *track, RunId id);
