// Draws the trains of a frame. It borrows the world and its terrain.
#pragma once

#include "lib/api/railhead.h"
#include "view/gfx/canvas.h"
#include "view/gfx/renderer.h"
#include "view/signs/signage.h"
#include "view/stock/interiors.h"
#include "view/terrain/terrain.h"

typedef struct Trains Trains;

Trains *trains_create(const World *world, Terrain *terrain);
void trains_free(Trains *trains);

// A train that works a trip wears the colour that `signage` has for its line.
void trains_draw(Trains *trains, Renderer *renderer, const rh_frame *frame,
                 const Interior *interior, const Signage *signage, double elapsed_s);

// Steam, exhaust and the glare of lamps.
void trains_paint(const Trains *trains, Canvas *canvas, const Shot *shot);
