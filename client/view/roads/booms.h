// The half barriers and the lights of level crossings. A tramway has none.
#pragma once

#include "view/gfx/renderer.h"
#include "view/roads/lane.h"
#include "view/terrain/terrain.h"

// Owns its parts, and borrows the world and the terrain.
typedef struct {
    const World *world;
    Terrain *terrain;
    Model post, boom, light;
    Indices near, row; // scratch
    Closures closures;
} Booms;

Booms booms_make(const World *world, Terrain *terrain);
void booms_free(Booms *booms);
void booms_draw(Booms *booms, Renderer *renderer, Items rows, double time_s);
