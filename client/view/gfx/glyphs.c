#include "view/gfx/glyphs.h"

#include "view/gfx/program.h"

#define SLOTS 1024 // for each font, of which half may be used
#define SOLID_TEXELS 4

static const double font_sizes[FONT_COUNT] = {12, 14, 14, 38};

struct Glyphs {
    Typeface *typeface;
    GLuint texture;
    double scale;
    Glyph slots[FONT_COUNT][SLOTS];
    uint32_t used[FONT_COUNT];
    int32_t pen_x, pen_y, row_height;
    bool full;
};

Glyphs *glyphs_create(Error *error) {
    Typeface *typeface = typeface_open(error);
    if (typeface == NULL) {
        return NULL;
    }
    Glyphs *glyphs = NEW(Glyphs, 1);
    glyphs->typeface = typeface;
    glyphs->texture = program_texture(GL_LINEAR, GL_CLAMP_TO_EDGE);
    return glyphs;
}

void glyphs_free(Glyphs *glyphs) {
    typeface_close(glyphs->typeface);
    free(glyphs);
}

void glyphs_prepare(Glyphs *glyphs, double scale) {
    if (scale == glyphs->scale && !glyphs->full) {
        return;
    }
    for (Font font = 0; font < FONT_COUNT; font++) {
        typeface_set_size(glyphs->typeface, font, (int32_t)lround(font_sizes[font] * scale));
    }
    memset(glyphs->slots, 0, sizeof glyphs->slots);
    memset(glyphs->used, 0, sizeof glyphs->used);
    glyphs->scale = scale;
    glyphs->full = false;
    glyphs->pen_x = glyphs->row_height = SOLID_TEXELS + 1;
    glyphs->pen_y = 0;

    uint8_t *texels = NEW(uint8_t, (size_t)GLYPHS_TEXELS * GLYPHS_TEXELS);
    for (size_t row = 0; row < SOLID_TEXELS; row++) {
        memset(texels + row * GLYPHS_TEXELS, UINT8_MAX, SOLID_TEXELS);
    }
    glBindTexture(GL_TEXTURE_2D, glyphs->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, GLYPHS_TEXELS, GLYPHS_TEXELS, 0, GL_RED, GL_UNSIGNED_BYTE,
                 texels);
    free(texels);
}

static Glyph draw(Glyphs *glyphs, Font font, uint32_t code) {
    const LetterSize size = typeface_draw(glyphs->typeface, font, code);
    Glyph glyph = {.code = code, .offset = (int16_t)size.offset, .advance = (int16_t)size.advance};
    if (glyphs->pen_x + size.width >= GLYPHS_TEXELS) {
        glyphs->pen_y += glyphs->row_height;
        glyphs->pen_x = glyphs->row_height = 0;
    }
    if (glyphs->pen_y + size.height >= GLYPHS_TEXELS || size.width >= GLYPHS_TEXELS) {
        glyphs->full = true;
    } else if (size.width > 0) {
        glBindTexture(GL_TEXTURE_2D, glyphs->texture);
        typeface_copy(glyphs->typeface, glyphs->pen_x, glyphs->pen_y);
        glyph.x = (uint16_t)glyphs->pen_x;
        glyph.y = (uint16_t)glyphs->pen_y;
        glyph.width = (uint16_t)size.width;
        glyph.height = (uint16_t)size.height;
        glyphs->pen_x += size.width + 1;
        glyphs->row_height = MAXIMUM(glyphs->row_height, size.height + 1);
    }
    return glyph;
}

static uint32_t next_code(const char **text) {
    const uint8_t lead = (uint8_t) * (*text)++;
    if (lead < 0xC0) {
        return lead >= 0x20 && lead < 0x80 ? lead : '?';
    }
    const uint32_t length = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t code = lead & (0x7FU >> length);
    for (uint32_t i = 1; i < length && (**text & 0xC0) == 0x80; i++) {
        code = code << 6 | ((uint8_t) * (*text)++ & 0x3FU);
    }
    return MAXIMUM(code, ' ');
}

Glyph glyphs_next(Glyphs *glyphs, Font font, const char **text) {
    const uint32_t code = next_code(text);
    Glyph *slots = glyphs->slots[font];
    uint32_t slot = code % SLOTS;
    while (slots[slot].code != 0 && slots[slot].code != code) {
        slot = (slot + 1) % SLOTS;
    }
    if (slots[slot].code == 0 && glyphs->used[font] == SLOTS / 2) {
        glyphs->full = true;
    } else if (slots[slot].code == 0) {
        slots[slot] = draw(glyphs, font, code);
        glyphs->used[font]++;
    }
    return slots[slot];
}

GLuint glyphs_texture(const Glyphs *glyphs) {
    return glyphs->texture;
}
