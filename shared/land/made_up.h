// Land where nothing is known of the real thing. All of it follows from the place and the track.
#pragma once

#include "land/bed.h"
#include "land/lattice.h"
#include "world/terrain.h"

// Begin with only the relief set.
typedef struct {
    Relief relief;
    Lattice railway_heights; // these two, of the nearest track, at posts that lie far apart
    Lattice railway_distances;
} MadeUp;

double made_up_height_m(MadeUp *made_up, Beds *beds, Vec2 point);
void made_up_free(MadeUp *made_up);

// From 0 in open fields to 1 in the middle of a wood.
double made_up_woods(Vec2 point);
