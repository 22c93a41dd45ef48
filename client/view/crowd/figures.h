// Draws the people of a frame, as track workers in bright jackets.
#pragma once

#include "lib/api/railhead.h"
#include "view/gfx/renderer.h"
#include "view/terrain/terrain.h"

#define FIGURE_HEIGHT_M 1.82
#define FIGURE_EYES_M 1.66

// Owns its models.
typedef struct {
    Model trunk, leg, arm;
    double time_s;
} Figures;

Figures figures_make(void);
void figures_free(Figures *figures);

// With `own_eyes`, the player's own figure only casts its shadow.
void figures_draw(Figures *figures, Renderer *renderer, Terrain *terrain, const rh_frame *frame,
                  bool own_eyes, double elapsed_s);

// The server's ground is flat, so this sets people on the hills that the window has made up.
Vec3 figure_feet(Terrain *terrain, const rh_person *person);

// Of the helmet and the name. It follows from the name.
Paint figure_colour(const rh_person *person);
