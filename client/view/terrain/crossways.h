// The road at each level crossing: the map's, or one that is made up where the land is. It borrows
// the world and the land.
#pragma once

#include "land/land.h"
#include "view/geometry/space.h"

#define CROSSWAY_ON_ROAD_M 4.0 // a crossing this near the middle of a road is on it
#define CROSSWAY_ROW_M 40.0    // those on one road that are this near each other work as one

typedef struct Crossways Crossways;

typedef struct {
    TrackPose rails;
    Vec2 heading; // of the road, toward the left of the rails
    double width_m;
} Crossway;

Crossways *crossways_create(const World *world, Land *land);
void crossways_free(Crossways *crossways);

// Replaces `found` with the level crossings within reach, in order.
void crossways_find(const Crossways *crossways, Vec2 point, double reach_m, Indices *found);

// It follows from the track alone.
const TrackPose *crossways_rails(const Crossways *crossways, uint32_t crossing);

// Like the land's heights, these two may rest on a guess.
Crossway crossways_at(Crossways *crossways, uint32_t crossing);

// Adds copies of the made-up roads that come within reach. A world without road traffic has none.
void crossways_add_roads(Crossways *crossways, Vec2 point, double reach_m, Streets *roads);

// How far along the road another place lies, or NAN if it is off the road.
double crossway_along_m(const Crossway *crossway, Vec2 place);

// The same, as a train that comes the other way sees it.
Crossway crossway_reversed(Crossway crossway);

// The foot of the barrier for cars that come from the left of the rails, at their kerb. It faces
// them.
Axes crossway_post(const World *world, const Crossway *crossway);

// From the middle of the track to a barrier, along a road that crosses it.
double crossway_barrier_m(Vec2 rails_heading, Vec2 road_heading);

// The road's height above the rails, so far to the side of them. Further out it is below the
// ground.
double crossway_surface_m(double aside_m);

#define CROSSWAY_LEVEL_M 2.6 // to the side, where the road begins to fall
#define CROSSWAY_FOOT_M 10.0 // and where it has met the ground
