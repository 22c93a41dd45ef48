// The cab and the saloon, as they are seen from inside. The eye is at the origin, and x is the way
// that the train goes.
#pragma once

#include "lib/railhead.h"
#include "view/gfx/renderer.h"
#include "view/stock/catalogue.h"

#define SALOON_M 19.0 // the least length of a vehicle that has room for PART_SEAT

// The vehicle that the camera is in.
typedef struct {
    const rh_vehicle *vehicle; // or NULL
    Part part;
    Axes axes;
} Interior;

void interior_draw(const Interior *interior, const rh_train *train, Renderer *renderer,
                   Catalogue *catalogue);

void interior_build_cab(Shape *shape);
void interior_build_seat(Shape *shape);
void interior_build_compartment(Shape *shape);
void interior_build_needle(Shape *shape);
