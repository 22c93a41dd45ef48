// The plan geometry of track pieces: straights and arcs as points, and connectors between ends.
#pragma once

#include "track/track.h"

// Where a piece ends, and the way in which the next goes on.
typedef struct {
    Vec3 at;
    Vec2 heading; // unit
} TrackEnd;

// An arc, a straight and another arc of the same radius, any of which may be nothing. The turns are
// positive to the left: alike in a C, and opposite in an S.
typedef struct {
    double radius_m;
    double turns_rad[2];
    double straight_m;
} Curve;

#define CURVE_RADIUS_MOST_M 1e5
#define CURVE_RADIUS_SLACK_M 0.001

typedef enum {
    SHAPE_C,
    SHAPE_S,
} CurveShape;

double curve_length_m(const Curve *curve);

// Replaces `points` with those from which the track builder makes exactly this curve, on an even
// gradient. Returns its far end.
TrackEnd curve_trace(const Curve *curve, TrackEnd start, double rise_m, Points *points);

// The gentlest curve of a shape, up to a radius, that leaves `start` and arrives at `end`, each
// along its heading. Its radius is 0 when there is none.
Curve curve_connect(TrackEnd start, TrackEnd end, CurveShape shape, double most_radius_m);

// Which of the two, by CurveShape: the C where that is gentle enough, since an S has to swing out
// and back.
CurveShape curve_usual_shape(const Curve curves[2], double least_radius_m);
