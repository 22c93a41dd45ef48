// Saloons, as they are seen from inside.
#pragma once

#include "lib/api/railhead.h"
#include "people/saloon.h"
#include "view/gfx/renderer.h"
#include "view/stock/catalogue.h"

#define SEATED_EYES_M 1.2

// The vehicle that the camera is in.
typedef struct {
    const rh_vehicle *vehicle; // or NULL
    Part part;                 // a cab, or PART_SALOON
    Axes axes;                 // of a cab
} Interior;

// Of one stock, in the vehicle's own frame. It owns its models; a zeroed one has none.
typedef struct {
    Model room;
    Model doors; // both of one side, shut
} SaloonModel;

SaloonModel saloon_model_make(const Saloon *saloon);
void saloon_model_free(SaloonModel *model);
void saloon_model_draw(SaloonModel *model, Renderer *renderer, const Axes *vehicle,
                       const bool doors_open[2]);
