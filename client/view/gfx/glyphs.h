// Letters from a font of the system's, drawn into one texture as they are first needed.
#pragma once

#include "view/platform/gl.h"
#include "view/platform/typeface.h"

#define GLYPHS_TEXELS 2048

// In pixels. Its picture is as high as a line, with the pen at its left.
typedef struct {
    uint32_t code;
    uint16_t x, y, width, height;
    int16_t offset;
    int16_t advance;
} Glyph;

typedef struct Glyphs Glyphs;

// NULL when no font is found.
Glyphs *glyphs_create(Error *error);
void glyphs_free(Glyphs *glyphs);

// Call between frames: it starts afresh if the scale has changed or the texture is full.
void glyphs_prepare(Glyphs *glyphs, double scale);

// Takes one character off the front of UTF-8 text.
Glyph glyphs_next(Glyphs *glyphs, Font font, const char **text);

// Its first texel is solid.
GLuint glyphs_texture(const Glyphs *glyphs);
