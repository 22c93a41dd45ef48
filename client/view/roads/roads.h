// Draws the road traffic, and the barriers that hold it up. It borrows the world and its terrain.
#pragma once

#include "lib/api/railhead.h"
#include "view/gfx/renderer.h"
#include "view/terrain/terrain.h"

typedef struct Roads Roads;

Roads *roads_create(const World *world, Terrain *terrain);
void roads_free(Roads *roads);

// Returns whether nothing was missing.
bool roads_draw(Roads *roads, Renderer *renderer, rh_client *client, const rh_frame *frame);
