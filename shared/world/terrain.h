// What a world says of its ground: where the heights come from, and how they have been reshaped.
// The `land` module turns this into heights.
#pragma once

#include "base/base.h"

#define STROKES_MAX 10000
#define STROKE_RADIUS_LEAST_M 10.0 // more than lies between two of the land's posts
#define STROKE_RADIUS_MOST_M 5000.0
#define STROKE_METRES_MOST 10000.0

// How the ground is made up. The numbers are the protocol's.
typedef enum {
    RELIEF_FITTED, // to suit the track, with hills away from it
    RELIEF_ROUGH,  // hills about z = 0, wherever the track goes
    RELIEF_FLAT,
    RELIEF_COUNT,
} Relief;

// The numbers are the protocol's.
typedef enum {
    BRUSH_RAISE,
    BRUSH_LOWER,
    BRUSH_LEVEL,
    BRUSH_SMOOTH,
    BRUSH_COUNT,
} Brush;

// One use of a brush.
typedef struct {
    Brush kind;
    Vec2 at;
    double radius_m;
    // The change at its centre, or for BRUSH_LEVEL the height. NAN leaves it to the brush: a tenth
    // of the radius, or the height at the centre. BRUSH_SMOOTH has no use for it.
    double metres;
} Stroke;

// Each works on what those before it have left.
typedef ARRAY(Stroke) Strokes;

// Keywords: "rough", "raise".
extern const char *const relief_names[RELIEF_COUNT];
extern const char *const brush_names[BRUSH_COUNT];

bool stroke_equal(const Stroke *a, const Stroke *b);
