// How high a road bridge is. Heights are too coarse to know, so it runs evenly between the ground
// at its ends, and is lifted on ramps wherever a train needs room under it.
#pragma once

#include "view/terrain/terrain.h"

#define DECK_DEPTH_M 0.7
#define DECK_HEADROOM_M 6.4 // from the rails

typedef struct {
    Vec3 at; // on the middle of the road
    Vec2 heading;
    double along_m;
    double ground_m;
    bool is_ramp; // beyond the ends that the map gives
} DeckPoint;

typedef ARRAY(DeckPoint) Deck;

// From the foot of one ramp to that of the other. The caller frees it.
Deck deck_make(Terrain *terrain, const Track *track, const Feature *bridge);

// For a road that goes along it, and otherwise -INFINITY.
double deck_height_m(const Deck *deck, Vec2 point, Vec2 heading);
