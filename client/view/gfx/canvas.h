// Flat drawing with smooth edges: panels, lines and text, all in one batch. Its units are pixels on
// an ordinary screen, from the top left corner, and more on a dense one.
#pragma once

#include "view/geometry/lens.h"
#include "view/gfx/glyphs.h"
#include "view/platform/screen.h"

// 0xRRGGBBAA
typedef uint32_t Ink;

typedef struct {
    double x, y, width, height;
} Box;

typedef struct Canvas Canvas;

// NULL when no font is found.
Canvas *canvas_create(Error *error);
void canvas_free(Canvas *canvas);

// Starts a frame, and returns the size of the screen in units.
Vec2 canvas_begin(Canvas *canvas, const Screen *screen);
void canvas_clear(Canvas *canvas, Ink ink);

// Draws what has been added.
void canvas_flush(Canvas *canvas);

void canvas_box(Canvas *canvas, Box box, double corner_radius, Ink ink);
void canvas_disc(Canvas *canvas, Vec2 centre, double radius, Ink ink);
void canvas_line(Canvas *canvas, Vec2 from, Vec2 to, double width, Ink ink);

// `at` is the left end of the text, halfway up. Returns where the text ends.
double canvas_text(Canvas *canvas, Vec2 at, Font font, Ink ink, const char *text);
double canvas_text_width(Canvas *canvas, Font font, const char *text);

// How many bytes of the text fit in a width: whole characters, and at least one.
size_t canvas_text_fit(Canvas *canvas, Font font, const char *text, double width);

// These lie in the world, and are hidden by what is in front if they are flushed before
// renderer_end. A sign's text is centred on the axes and faces along their x.
void canvas_sign(Canvas *canvas, const Lens *lens, const Axes *axes, Vec2 room_m, Ink ink,
                 const char *text);
void canvas_streak(Canvas *canvas, const Lens *lens, Vec3 from, Vec3 to, Ink ink);
void canvas_puff(Canvas *canvas, const Lens *lens, Vec3 centre, double radius_m, Ink ink);

static inline Ink ink_faded(Ink ink, double share) {
    return (ink & ~0xFFU) | (Ink)((ink & 0xFF) * CLAMP(share, 0, 1));
}

static inline bool box_holds(Box box, Vec2 point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

static inline bool box_overlaps(Box a, Box b) {
    return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
           b.y <= a.y + a.height;
}
