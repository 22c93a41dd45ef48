#include "world/terrain.h"

const char *const relief_names[RELIEF_COUNT] = {
    [RELIEF_FITTED] = "fitted",
    [RELIEF_ROUGH] = "rough",
    [RELIEF_FLAT] = "flat",
};

const char *const brush_names[BRUSH_COUNT] = {
    [BRUSH_RAISE] = "raise",
    [BRUSH_LOWER] = "lower",
    [BRUSH_LEVEL] = "level",
    [BRUSH_SMOOTH] = "smooth",
};

bool stroke_equal(const Stroke *a, const Stroke *b) {
    return a->kind == b->kind && a->at.x == b->at.x && a->at.y == b->at.y &&
           a->radius_m == b->radius_m &&
           (a->metres == b->metres || (isnan(a->metres) && isnan(b->metres)));
}
