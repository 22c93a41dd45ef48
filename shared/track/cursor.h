// A place and a direction on the track, and the geometry there.
#pragma once

#include "track/switches.h"

typedef struct {
    LegId leg;
    double along_m; // from the leg's start
} Cursor;

// All as seen in the cursor's direction.
typedef struct {
    Vec3 at;
    Vec2 heading;           // unit
    double curvature_per_m; // positive to the left
    double gradient;        // positive uphill
} TrackPose;

// What a move met.
typedef struct {
    double moved_m;     // signed; less than asked only at a buffer stop
    bool stopped;       // by a buffer stop
    JunctionId trailed; // the first switch run through while set against the move, or null
} TrackMove;

// `offset_m` is from the run's first point, whichever way the cursor faces.
Cursor cursor_at(const Track *track, RunId run, double offset_m, Direction facing);
double cursor_offset_m(const Track *track, Cursor cursor);

// The same place, facing the other way.
Cursor cursor_reverse(const Track *track, Cursor cursor);

// The leg after this one as the switches lie, or null. Notes in `move` what the step met.
LegId track_step(const Track *track, const TrackSettings *settings, LegId leg, TrackMove *move);

// Moves by any signed distance, along the switches as they lie.
TrackMove cursor_move(const Track *track, const TrackSettings *settings, Cursor *cursor,
                      double distance_m);

// With NULL settings, turntables are where the plan has them. Beyond either end of its leg the
// cursor is on the tangent.
TrackPose cursor_pose(const Track *track, const TrackSettings *settings, Cursor cursor);

// How far ahead of the cursor its curvature and gradient stay as they are, within its leg.
double cursor_even_m(const Track *track, Cursor cursor);

// Where a piece of a run ends, in plan.
Vec2 piece_end(const Track *track, const Run *run, uint32_t piece);

// The pose `along_m` from a piece's start, heading the way of its run.
Vec3 piece_point(const TrackPiece *piece, double along_m, Vec2 *heading);
