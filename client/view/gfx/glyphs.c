#include "view/gfx/glyphs.h"

#include "system/environment.h"
#include "view/gfx/program.h"

#include <SDL_ttf.h>

#define SLOTS 1024 // for each font, of which half may be used
#define SOLID_TEXELS 4

typedef struct {
    const char *plain;
    const char *bold;
} FontFiles;

static const FontFiles known_fonts[] = {
    {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
     "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"},
    {"/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
     "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf"},
    {"/usr/share/fonts/TTF/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf"},
    {"/usr/share/fonts/dejavu/DejaVuSans.ttf", "/usr/share/fonts/dejavu/DejaVuSans-Bold.ttf"},
    {"/usr/share/fonts/truetype/DejaVuSans.ttf", "/usr/share/fonts/truetype/DejaVuSans-Bold.ttf"},
    {"/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
     "/usr/share/fonts/truetype/liberation/LiberationSans-Bold.ttf"},
    {"/System/Library/Fonts/Supplemental/Arial.ttf",
     "/System/Library/Fonts/Supplemental/Arial Bold.ttf"},
    {"C:/Windows/Fonts/segoeui.ttf", "C:/Windows/Fonts/segoeuib.ttf"},
};

static const double font_sizes[FONT_COUNT] = {12, 14, 14, 38};

struct Glyphs {
    TTF_Font *fonts[FONT_COUNT];
    GLuint texture;
    double scale;
    Glyph slots[FONT_COUNT][SLOTS];
    uint32_t used[FONT_COUNT];
    int32_t pen_x, pen_y, row_height;
    bool full;
};

static void close_fonts(Glyphs *glyphs) {
    for (Font font = 0; font < FONT_COUNT; font++) {
        TTF_CloseFont(glyphs->fonts[font]);
        glyphs->fonts[font] = NULL;
    }
}

static bool open_fonts(Glyphs *glyphs, FontFiles files) {
    for (Font font = 0; font < FONT_COUNT; font++) {
        glyphs->fonts[font] = TTF_OpenFont(font >= FONT_BOLD ? files.bold : files.plain, 12);
        if (glyphs->fonts[font] == NULL) {
            close_fonts(glyphs);
            return false;
        }
        TTF_SetFontHinting(glyphs->fonts[font], TTF_HINTING_LIGHT);
    }
    return true;
}

static bool find_fonts(Glyphs *glyphs, Error *error) {
    const char *chosen = environment_value("RAILHEAD_FONT");
    if (chosen != NULL) {
        return open_fonts(glyphs, (FontFiles){chosen, chosen}) ||
               FAIL(error, "no_font", "RAILHEAD_FONT names %s, which is not a font", chosen);
    }
    for (uint32_t i = 0; i < COUNT_OF(known_fonts); i++) {
        if (open_fonts(glyphs, known_fonts[i])) {
            return true;
        }
    }
    return FAIL(error, "no_font",
                "found no font. Install DejaVu Sans (fonts-dejavu-core), or set RAILHEAD_FONT to "
                "a TrueType file.");
}

Glyphs *glyphs_create(Error *error) {
    Glyphs *glyphs = NEW(Glyphs, 1);
    TTF_Init();
    if (!find_fonts(glyphs, error)) {
        glyphs_free(glyphs);
        return NULL;
    }
    glyphs->texture = program_texture(GL_LINEAR, GL_CLAMP_TO_EDGE);
    return glyphs;
}

void glyphs_free(Glyphs *glyphs) {
    close_fonts(glyphs);
    TTF_Quit();
    free(glyphs);
}

void glyphs_prepare(Glyphs *glyphs, double scale) {
    if (scale == glyphs->scale && !glyphs->full) {
        return;
    }
    for (Font font = 0; font < FONT_COUNT; font++) {
        TTF_SetFontSize(glyphs->fonts[font], (int)lround(font_sizes[font] * scale));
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

static void store(Glyphs *glyphs, Glyph *glyph, const SDL_Surface *picture) {
    if (glyphs->pen_x + picture->w >= GLYPHS_TEXELS) {
        glyphs->pen_y += glyphs->row_height;
        glyphs->pen_x = glyphs->row_height = 0;
    }
    if (glyphs->pen_y + picture->h >= GLYPHS_TEXELS || picture->w >= GLYPHS_TEXELS) {
        glyphs->full = true;
        return;
    }
    glBindTexture(GL_TEXTURE_2D, glyphs->texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, picture->pitch);
    glTexSubImage2D(GL_TEXTURE_2D, 0, glyphs->pen_x, glyphs->pen_y, picture->w, picture->h, GL_RED,
                    GL_UNSIGNED_BYTE, picture->pixels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glyph->x = (uint16_t)glyphs->pen_x;
    glyph->y = (uint16_t)glyphs->pen_y;
    glyph->width = (uint16_t)picture->w;
    glyph->height = (uint16_t)picture->h;
    glyphs->pen_x += picture->w + 1;
    glyphs->row_height = MAXIMUM(glyphs->row_height, picture->h + 1);
}

static Glyph draw(Glyphs *glyphs, TTF_Font *font, uint32_t code) {
    int left = 0;
    int advance = 0;
    TTF_GlyphMetrics32(font, code, &left, NULL, NULL, NULL, &advance);
    Glyph glyph = {.code = code, .offset = (int16_t)MINIMUM(left, 0), .advance = (int16_t)advance};
    // A shaded picture's palette runs evenly from paper to ink, so its bytes are the coverage.
    SDL_Surface *picture = TTF_RenderGlyph32_Shaded(font, code, (SDL_Color){255, 255, 255, 255},
                                                    (SDL_Color){0, 0, 0, 255});
    if (picture != NULL) {
        store(glyphs, &glyph, picture);
        SDL_FreeSurface(picture);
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
        slots[slot] = draw(glyphs, glyphs->fonts[font], code);
        glyphs->used[font]++;
    }
    return slots[slot];
}

GLuint glyphs_texture(const Glyphs *glyphs) {
    return glyphs->texture;
}
