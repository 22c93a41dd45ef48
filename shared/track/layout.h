// Where each vehicle of a train is. This is the only such code: spawning, traces, contact and
// drawing all use it, and it keeps nothing from one call to the next train.
#pragma once

#include "track/trail.h"

typedef struct {
    double length_m;        // over buffers
    double bogie_spacing_m; // between the two bogie centres
} VehicleShape;

// All toward the front of the train. The body lies on the chord between its bogies, so it cuts the
// inside of a curve.
typedef struct {
    Vec3 centre;  // at rail level
    Vec2 heading; // unit
    double gradient;
    TrackPose bogies[2]; // front, rear
} VehiclePose;

// A walk down a train, one vehicle at a time. It borrows what it is given.
typedef struct {
    const Track *track;
    const TrackSettings *settings;
    const Trail *trail;
    uint32_t leg;
    double along_m; // of the next vehicle's front, on that leg
} Layout;

// `settings` only places turntables, and may be NULL.
Layout layout_begin(const Track *track, const TrackSettings *settings, const Trail *trail);

// The next vehicle. `gap_m` lies behind it, between buffers, and is negative when they are pressed.
VehiclePose layout_next(Layout *layout, VehicleShape shape, double gap_m);

// Passes over vehicles without placing them.
void layout_skip(Layout *layout, double distance_m);

// Clockwise from north, from 0 up to 360.
double heading_degrees(Vec2 heading);
