// How much a world's baked land holds.
#pragma once

#include "world/world.h"

typedef struct {
    uint32_t buildings; // with roofs that have no walls
    double roads_km;    // with paths
    double water_km2;   // with the sea near the track
} LandFigures;

LandFigures land_figures(const World *world);
