// Cuts track into stretches short enough to be drawn straight. A run is cut at the same places
// whichever square asks, and each span belongs to the square that holds its middle, so tiles meet
// with no gap and no overlap.
#pragma once

#include "land/outline.h"
#include "track/track.h"
#include "view/geometry/space.h"

typedef struct {
    Vec2 corner; // south-west
    double side_m;
} Square;

typedef struct {
    RunId run;
    double from_m;
    double to_m;
    Axes from;
    Axes to;
    TrackPose middle;
} Span;

typedef ARRAY(Span) Spans;

typedef struct {
    Square square;
    double tolerance_m; // how far a span may stray from the track
    double longest_m;
} SpanQuery;

// Appends the spans of one stretch of a run.
void spans_add(Spans *spans, const Track *track, const SpanQuery *query, RunId run, double from_m,
               double to_m);

// Appends the spans of every run but the decks of turntables, which move.
void spans_add_all(Spans *spans, const Track *track, const SpanQuery *query);

// How far a point lies outside the square, or 0.
double square_distance_m(Square square, Vec2 point);

static inline bool square_holds(Square square, Vec2 point) {
    return point.x >= square.corner.x && point.x < square.corner.x + square.side_m &&
           point.y >= square.corner.y && point.y < square.corner.y + square.side_m;
}

static inline Bounds square_bounds(Square square) {
    return (Bounds){square.corner, vec2_add(square.corner, (Vec2){square.side_m, square.side_m})};
}

static inline Vec2 square_centre(Square square) {
    return vec2_add(square.corner, (Vec2){square.side_m / 2, square.side_m / 2});
}

static inline Axes axes_on_track(TrackPose pose) {
    return axes_along(pose.at, pose.heading, pose.gradient);
}
