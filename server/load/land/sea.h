// A map has no sea, only coastlines with the land to their left, and an extract has only pieces of
// those. So a place is sea if it lies to the right of the nearest piece. Beyond the end
// of a piece nothing says where the coast goes on, and it is sea only if the heights are those of
// one.
#pragma once

#include "load/elevation/elevation.h"

typedef struct {
    Vec2 from, to;
} Shore;

typedef ARRAY(Shore) Coast;

// Adds a coastline's segments.
void coast_add(Coast *coast, const Outline *lines);

// The sea within a square. `elevation` may be NULL. The caller frees the result.
Outline coast_sea_in(const Coast *coast, Elevation *elevation, Bounds square);
