#include "view/platform/typeface.h"

#include "system/environment.h"
#include "view/platform/gl.h"

#include <SDL_ttf.h>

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

struct Typeface {
    TTF_Font *fonts[FONT_COUNT];
    SDL_Surface *picture;
};

static void close_fonts(Typeface *typeface) {
    for (Font font = 0; font < FONT_COUNT; font++) {
        TTF_CloseFont(typeface->fonts[font]);
        typeface->fonts[font] = NULL;
    }
}

static bool open_fonts(Typeface *typeface, FontFiles files) {
    for (Font font = 0; font < FONT_COUNT; font++) {
        typeface->fonts[font] = TTF_OpenFont(font >= FONT_BOLD ? files.bold : files.plain, 12);
        if (typeface->fonts[font] == NULL) {
            close_fonts(typeface);
            return false;
        }
        TTF_SetFontHinting(typeface->fonts[font], TTF_HINTING_LIGHT);
    }
    return true;
}

static bool find_fonts(Typeface *typeface, Error *error) {
    const char *chosen = environment_value("RAILHEAD_FONT");
    if (chosen != NULL) {
        return open_fonts(typeface, (FontFiles){chosen, chosen}) ||
               FAIL(error, "no_font", "RAILHEAD_FONT names %s, which is not a font", chosen);
    }
    for (uint32_t i = 0; i < COUNT_OF(known_fonts); i++) {
        if (open_fonts(typeface, known_fonts[i])) {
            return true;
        }
    }
    return FAIL(error, "no_font",
                "found no font. Install DejaVu Sans (fonts-dejavu-core), or set RAILHEAD_FONT to "
                "a TrueType file.");
}

Typeface *typeface_open(Error *error) {
    Typeface *typeface = NEW(Typeface, 1);
    TTF_Init();
    if (!find_fonts(typeface, error)) {
        typeface_close(typeface);
        return NULL;
    }
    return typeface;
}

void typeface_close(Typeface *typeface) {
    SDL_FreeSurface(typeface->picture);
    close_fonts(typeface);
    TTF_Quit();
    free(typeface);
}

void typeface_set_size(Typeface *typeface, Font font, int32_t size_px) {
    TTF_SetFontSize(typeface->fonts[font], size_px);
}

LetterSize typeface_draw(Typeface *typeface, Font font, uint32_t code) {
    int left = 0;
    int advance = 0;
    TTF_GlyphMetrics32(typeface->fonts[font], code, &left, NULL, NULL, NULL, &advance);
    SDL_FreeSurface(typeface->picture);
    // A shaded picture's palette runs evenly from paper to ink, so its bytes are the coverage.
    typeface->picture = TTF_RenderGlyph32_Shaded(
        typeface->fonts[font], code, (SDL_Color){255, 255, 255, 255}, (SDL_Color){0, 0, 0, 255});
    const SDL_Surface *picture = typeface->picture;
    return (LetterSize){.width = picture != NULL ? picture->w : 0,
                        .height = picture != NULL ? picture->h : 0,
                        .offset = MINIMUM(left, 0),
                        .advance = advance};
}

void typeface_copy(Typeface *typeface, int32_t x, int32_t y) {
    const SDL_Surface *picture = typeface->picture;
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, picture->pitch);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, picture->w, picture->h, GL_RED, GL_UNSIGNED_BYTE,
                    picture->pixels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}
