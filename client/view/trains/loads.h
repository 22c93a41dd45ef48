// What is added to a vehicle's body from one moment to the next: its load, and its open doors.
#pragma once

#include "lib/api/railhead.h"
#include "view/gfx/renderer.h"
#include "view/stock/catalogue.h"

// A vehicle as it is being drawn.
typedef struct {
    Renderer *renderer;
    Catalogue *catalogue;
    const Stock *stock;
    Axes axes; // its own
    Paint livery;
} Bodywork;

// Only stock that has a capacity is built empty, and so has anything to add.
void loads_draw(const Bodywork *body, const rh_vehicle *vehicle);

// How far those on its left and on its right are open, from 0 to 1.
void loads_draw_doors(const Bodywork *body, const double openness[2]);
