// A made-up road through a level crossing. It winds out to each side until something is in its way.
#pragma once

#include "land/land.h"
#include "view/geometry/space.h"

#define COUNTRY_ROAD_M 720.0    // at most, to each side
#define COUNTRY_ROAD_LIFT_M 0.1 // above the ground

typedef ARRAY(Vec2) Places;

typedef struct {
    const World *world;
    Land *land;
    Vec2 start;   // on the rails
    Vec2 heading; // there
    double width_m;
    Places own;    // the crossings that it goes through
    Places others; // it stays nearer to its own than to these, so that no two roads meet
} CountryPlan;

// The caller frees it.
Street country_road_make(const CountryPlan *plan);
