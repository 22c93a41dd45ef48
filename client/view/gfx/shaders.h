// The programs that draw the world. Light and haze are worked out for each vertex, since a software
// renderer pays for every operation on every pixel.
#pragma once

#include "view/gfx/daylight.h"
#include "view/gfx/model.h"

// What the one texture that is laid over the scene holds. Shadows and lamps never show together.
typedef enum {
    OVERLAY_NONE,
    OVERLAY_SHADOWS, // depths as the sun sees them
    OVERLAY_LAMPS,   // the light of all lamps, seen from above, at half its strength
    OVERLAY_COUNT,
} Overlay;

GLuint shaders_material(Material material, Overlay overlay);

// Draws the overlay's own texture.
GLuint shaders_overlay(Overlay overlay);

// It takes no vertices: draw SKY_CELLS copies of a strip of as many quads.
#define SKY_CELLS 20
GLuint shaders_sky(bool starry);

// For a material's program or the sky's, which must be in use.
void shaders_set_daylight(GLuint program, const Daylight *daylight);

// Noise that repeats, for grass, stone and clouds.
GLuint shaders_grain_texture(void);
