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
