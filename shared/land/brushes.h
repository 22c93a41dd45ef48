// What a world's strokes do to the ground.
#pragma once

#include "base/grid.h"
#include "land/lattice.h"
#include "world/terrain.h"

// The height before any stroke.
typedef double UntouchedHeight(void *context, Level level, Vec2 point);

// An even slope, through a height at a stroke's centre.
typedef struct {
    double height_m;
    Vec2 gradient;
} Slope;

// Begin with the first three set. It borrows the strokes.
typedef struct {
    const Strokes *strokes;
    UntouchedHeight *untouched_m;
    void *context;

    ARRAY(Slope) aims; // of the first so many strokes: what they level or smooth toward
    bool has_district;
    Post district;
    Indices near; // the strokes that reach into it
} Brushes;

// The height after all of them.
double brushes_height_m(Brushes *brushes, Level level, Vec2 point);

// It can be used again, and will then ask afresh for the untouched heights.
void brushes_free(Brushes *brushes);
