// Where a car stands: on the ground, on a bridge, or on a level crossing. Wherever a train could
// meet it with no crossing to warn of that, as along a street tramway or under a bridge that is too
// low, it is not shown.
#pragma once

#include "view/roads/roadway.h"
#include "view/terrain/decks.h"

// Begin with the first two set. It borrows them.
typedef struct {
    const World *world;
    Terrain *terrain;
    Bounds deck_bounds; // of the bridge that was last met
    Deck deck;
    TrackHits hits;
} RoadSurface;

typedef struct {
    Axes axes;       // of its middle, at the road
    double presence; // 1, or less as it nears a place where it is not shown
} CarPlace;

CarPlace surface_place(RoadSurface *surface, const Roadway *roadway, RoadLane *lane, double front_m,
                       double length_m);
void surface_free(RoadSurface *surface);
