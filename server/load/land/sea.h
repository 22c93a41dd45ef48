// A map has no sea, only coastlines with the land to their left, and an extract has only pieces of
// those. So a place is sea if it lies to the right of the nearest piece. Toward a loose end nothing
// says where the coast goes on. There the heights decide, and with none the sea is rounded off.
#pragma once

#include "land/feature.h"
#include "load/elevation/elevation.h"

typedef struct {
    Vec2 from, to;
} Shore;

typedef ARRAY(Shore) Shores;

// Where a piece of coast begins or ends.
typedef struct {
    Vec2 at;
    int32_t sign; // 1 for an end, and -1 for a beginning
} LooseEnd;

// Owns its arrays.
typedef struct {
    Shores shores;
    ARRAY(LooseEnd) ends;
} Coast;

// Of those that are a FEATURE_SEA.
Coast coast_make(const Features *features);
void coast_free(Coast *coast);

// The sea within a square. `elevation` may be NULL. The caller frees the result.
Outline coast_sea_in(const Coast *coast, Elevation *elevation, Bounds square);
