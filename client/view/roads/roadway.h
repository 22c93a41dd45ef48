// A street with its lanes. Where their cars are depends only on the street and the track, so it is
// the same for every client, whatever land that has fetched.
#pragma once

#include "view/roads/lane.h"
#include "view/terrain/crossways.h"

// What a car finds at one place in a lane.
typedef struct {
    bool is_known;
    bool is_clear; // of every train, unless a gate sees to that
    float height_m;
} Foothold;

typedef struct {
    Lane lane;
    bool is_reversed;    // against the street's line
    double left_m;       // of its middle, as its cars face
    Foothold *footholds; // a few metres apart; see surface.h
} RoadLane;

// Owns its parts.
typedef struct {
    Street street;
    Bounds bounds;
    double *along_m; // of each point
    ARRAY(RoadLane) lanes;
} Roadway;

// It copies the street.
Roadway roadway_make(const Street *street, const Crossways *crossways, KeepSide side);
void roadway_free(Roadway *roadway);

// On the street's own line, so far along a lane. Beyond the ends it goes straight on.
Vec2 roadway_middle(const Roadway *roadway, const RoadLane *lane, double along_m);

typedef struct {
    Vec2 at;
    Vec2 heading;
} LanePose;

// In the lane, with the corners rounded.
LanePose roadway_pose(const Roadway *roadway, const RoadLane *lane, double along_m);
