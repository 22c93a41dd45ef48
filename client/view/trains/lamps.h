// The lamps of trains that have a driver: white at the leading end, with a beam after dark, and red
// at the tail.
#pragma once

#include "lib/api/railhead.h"
#include "view/gfx/air.h"
#include "view/stock/catalogue.h"
#include "view/terrain/terrain.h"

typedef struct {
    Vec3 at;
    Ink ink;
} Glare;

typedef ARRAY(Glare) Glares;

// Appends the glare of those that face the eye, for air_paint_glare.
void lamps_draw(Renderer *renderer, Catalogue *catalogue, Terrain *terrain, const World *world,
                const rh_train *train, Glares *glares);
