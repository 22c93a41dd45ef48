#include "load/file/sections.h"

static Stroke read_stroke(Value entry) {
    static const char *const keys[] = {"kind", "x", "y", "radius_m", "metres"};
    static const Range radii_m = {STROKE_RADIUS_LEAST_M, STROKE_RADIUS_MOST_M};
    VALUE_KEYS(entry, "a stroke", keys);
    Stroke stroke = {.kind = VALUE_KEYWORD(value_need(entry, "kind"), brush_names, BRUSH_RAISE)};
    stroke.at.x = value_real(value_need(entry, "x"), RANGE_COORDINATE_M, 0);
    stroke.at.y = value_real(value_need(entry, "y"), RANGE_COORDINATE_M, 0);
    stroke.radius_m = value_real(value_need(entry, "radius_m"), radii_m, radii_m.low);
    stroke.metres = value_real(value_get(entry, "metres"),
                               (Range){-STROKE_METRES_MOST, STROKE_METRES_MOST}, NAN);
    return stroke;
}

void terrain_read(World *world, Value list) {
    VALUE_EACH (entry, list) {
        if (world->terrain.count == STROKES_MAX) {
            value_fail(entry, "too_large", "there are more strokes than the limit of %d",
                       STROKES_MAX);
        } else {
            ARRAY_PUSH(&world->terrain, read_stroke(entry));
        }
    }
}
