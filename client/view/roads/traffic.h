// The cars on the streets round a place, at any time. It draws nothing, and borrows the world and
// the terrain.
#pragma once

#include "lib/api/railhead.h"
#include "view/roads/surface.h"

typedef struct {
    Car car;
    Axes axes;
    double size; // 1, or less while it comes or goes
} PlacedCar;

// Begin with the surface's first two set.
typedef struct {
    RoadSurface surface;
    ARRAY(Roadway) roadways; // by their streets' ids
    bool has_all;            // of those that come within reach of the centre
    Vec2 centre;
    double reach_m;
    ARRAY(PlacedCar) cars;
} Traffic;

// Replaces `cars` with those within reach of the eye. `rows` are those of the level crossings. It
// takes up only a few new lanes at a time, and says whether none was missing.
bool traffic_place(Traffic *traffic, Vec2 eye, double reach_m, const rh_frame *frame, Items rows);
void traffic_free(Traffic *traffic);
