// What cars, lorries and buses look like.
#pragma once

#include "view/gfx/renderer.h"
#include "view/roads/lane.h"

// Owns its models.
typedef struct {
    Model bodies[CAR_KIND_COUNT];
    Model details[CAR_KIND_COUNT]; // wheels and lamps, which take no colour from the car
} CarModels;

CarModels car_models_make(void);
void car_models_free(CarModels *models);

// `size` is 1, or less while it comes or goes.
void car_draw(CarModels *models, Renderer *renderer, const Car *car, Axes axes, double size);
