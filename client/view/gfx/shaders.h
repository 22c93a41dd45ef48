// The programs that draw the world. Light and haze are worked out for each vertex, since a software
// renderer pays for every operation on every pixel.
#pragma once

#include "view/gfx/model.h"

typedef enum {
    TEXTURE_UNIT_GRAIN,
    TEXTURE_UNIT_SHADOW,
} TextureUnit;

GLuint shaders_surface(Surface surface, bool shadowed);
GLuint shaders_shadow(void);
GLuint shaders_sky(void);

// Noise that repeats, for grass, stone and clouds.
GLuint shaders_grain_texture(void);
