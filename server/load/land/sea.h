// A map has no sea, only coastlines with the land to their left, and an extract has only pieces of
// those. So a place is sea if it lies to the right of the nearest piece.
#pragma once

#include "land/feature.h"

typedef struct {
    Vec2 from, to;
} Shore;

typedef ARRAY(Shore) Coast;

// Adds a coastline's segments.
void coast_add(Coast *coast, const Outline *lines);

// The sea within a square. The caller frees it.
Outline coast_sea_in(const Coast *coast, Bounds square);
