// Draws the passengers of a frame, the stairs that they come by, and the saloon that the eye is in.
// It borrows the world, its terrain and its lineside.
#pragma once

#include "view/signs/lineside.h"
#include "view/stock/interiors.h"

typedef struct Travellers Travellers;

Travellers *travellers_create(const World *world, Terrain *terrain, const Lineside *lineside);
void travellers_free(Travellers *travellers);

void travellers_draw(Travellers *travellers, Renderer *renderer, const rh_frame *frame,
                     const Interior *interior, double elapsed_s);
