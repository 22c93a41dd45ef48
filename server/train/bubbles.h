// Where the players are. When far trains are simplified, an AI train that is in no player's bubble
// is moved as a single body.
#pragma once

#include "base/archive.h"
#include "base/grid.h"

// Beyond what a client is shown in detail, by more than a player or a train moves in some seconds.
#define BUBBLE_RADIUS_M 3000.0

typedef struct {
    bool simplify; // whether far trains are simplified at all
    ARRAY(Vec2) centres;
    Grid grid; // of the centres
} Bubbles;

// Replaces every bubble. Trains notice within eight seconds.
void bubbles_set(Bubbles *bubbles, const Vec2 *centres, uint32_t count);

// Whether any bubble comes within `margin_m` of a place.
bool bubbles_reach(const Bubbles *bubbles, Vec2 at, double margin_m);

void bubbles_archive(Archive *archive, Bubbles *bubbles);
void bubbles_free(Bubbles *bubbles);
