// The system's letters, one at a time. Each platform has its own way to draw them.
#pragma once

#include "base/base.h"

typedef enum {
    FONT_SMALL,
    FONT_PLAIN,
    FONT_BOLD,
    FONT_HUGE,
    FONT_COUNT,
} Font;

// In pixels. The picture is as high as a line, and starts `offset` from the pen.
typedef struct {
    int32_t width, height;
    int32_t offset;
    int32_t advance;
} LetterSize;

typedef struct Typeface Typeface;

// NULL when no font is found.
Typeface *typeface_open(Error *error);
void typeface_close(Typeface *typeface);

void typeface_set_size(Typeface *typeface, Font font, int32_t size_px);

// The typeface keeps the picture until the next is drawn.
LetterSize typeface_draw(Typeface *typeface, Font font, uint32_t code);

// Puts that picture in the red of the bound texture.
void typeface_copy(Typeface *typeface, int32_t x, int32_t y);
