// The browser draws the letters, so that the page carries no font and has all of the system's.
#include "view/platform/typeface.h"

#include "view/platform/browser/page.h"

struct Typeface {
    int32_t sizes_px[FONT_COUNT];
};

Typeface *typeface_open(__attribute__((unused)) Error *error) {
    return NEW(Typeface, 1);
}

void typeface_close(Typeface *typeface) {
    free(typeface);
}

void typeface_set_size(Typeface *typeface, Font font, int32_t size_px) {
    typeface->sizes_px[font] = size_px;
}

LetterSize typeface_draw(Typeface *typeface, Font font, uint32_t code) {
    int32_t measures[4];
    page_draw_letter(code, typeface->sizes_px[font], font >= FONT_BOLD, measures);
    return (LetterSize){measures[0], measures[1], measures[2], measures[3]};
}

void typeface_copy(__attribute__((unused)) Typeface *typeface, int32_t x, int32_t y) {
    page_copy_letter(x, y);
}
