// Pictures off the screen: the maps of shadows and of lamplight, and a picture that is multisampled
// or smaller than the window. A zeroed target has nothing yet, and each is made again when the size
// that is asked for changes.
#pragma once

#include "base/base.h"

#include "view/platform/gl.h"

typedef struct {
    GLuint framebuffer;
    GLuint texture;          // of a map
    GLuint renderbuffers[2]; // of a picture
    int32_t width;
    int32_t height;
} Target;

// Each makes the target the one that is drawn on.
void target_use_shadow_map(Target *target, int32_t texels);
void target_use_light_map(Target *target, int32_t texels);
void target_use_picture(Target *target, int32_t width, int32_t height, int32_t samples);

// Copies a picture to a window of this size, which is then drawn on.
void target_resolve(const Target *target, int32_t width, int32_t height);
