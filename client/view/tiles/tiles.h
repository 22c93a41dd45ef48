// The meshes of everything that stands still, in square tiles round the camera. A tile is made when
// it comes into range and dropped when its place is needed, so memory does not grow with the world.
// The tiles borrow the world and its terrain.
#pragma once

#include "view/gfx/renderer.h"
#include "view/terrain/terrain.h"
#include "world/world.h"

typedef struct Tiles Tiles;

Tiles *tiles_create(const World *world, Terrain *terrain);
void tiles_free(Tiles *tiles);

// New tiles take the models of an earlier edition's, and show each until they have made their own.
void tiles_inherit(Tiles *tiles, Tiles *former);

// Makes missing tiles, nearest first, for about `budget_s`. Returns whether none was missing.
bool tiles_draw(Tiles *tiles, Renderer *renderer, double budget_s);
