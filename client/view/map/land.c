#include "view/map/land.h"

#define WIDEST_M 7000.0 // of a view that still shows them
#define STRIPE_UNITS 2.0
#define INK_WATER 0x1B3550FF
#define INK_STREET 0x2A323EFF

// The canvas has no polygons, so an area is filled with stripes.
static void draw_area(const Map *map, const Feature *area, Bounds view, Cuts *cuts) {
    const double stripe_m = STRIPE_UNITS / map->scale;
    const int64_t first = (int64_t)ceil(fmax(area->bounds.low.y, view.low.y) / stripe_m);
    for (int64_t row = first; (double)row * stripe_m < fmin(area->bounds.high.y, view.high.y);
         row++) {
        const double y = (double)row * stripe_m;
        outline_cut(&area->outline, y, cuts);
        for (uint32_t i = 0; i + 1 < cuts->count; i += 2) {
            const Vec2 from = map_spot(map, (Vec3){cuts->items[i], y, 0});
            const Vec2 to = map_spot(map, (Vec3){cuts->items[i + 1], y, 0});
            canvas_box(
                map->ui->canvas,
                (Box){from.x - 1, from.y - STRIPE_UNITS, to.x - from.x + 2, 2 * STRIPE_UNITS}, 0,
                INK_WATER);
        }
    }
}

static void draw_line(const Map *map, const Feature *line) {
    const double width = line->size_m * map->scale;
    for (uint32_t part = 0; part < line->outline.ends.count && width > 0.9; part++) {
        const OutlinePart points = outline_part(&line->outline, part);
        for (const Vec2 *to = points.points + 1; to < points.points + points.count; to++) {
            map_draw_line(map, (Vec3){to[-1].x, to[-1].y, 0}, (Vec3){to->x, to->y, 0}, width,
                          line->kind == FEATURE_STREAM ? INK_WATER : INK_STREET);
        }
    }
}

static void draw_parcel(const Map *map, const Parcel *parcel, Bounds view, Cuts *cuts) {
    ARRAY_EACH (const Feature, feature, &parcel->features) {
        if (feature_is_open_water(feature->kind) && bounds_meet(feature->bounds, view)) {
            draw_area(map, feature, view, cuts);
        } else if (feature_is_line(feature->kind) && bounds_meet(feature->bounds, view)) {
            draw_line(map, feature);
        }
    }
}

void map_draw_land(const Map *map, Bounds bounds) {
    Diorama *diorama = &map->game->diorama;
    Land *land = terrain_land(diorama->terrain);
    const uint64_t guesses = land_guesses(land);
    const ParcelKey first = parcel_key_at(LEVEL_FINE, bounds.low);
    const ParcelKey last = parcel_key_at(LEVEL_FINE, bounds.high);
    const bool is_close =
        fmax(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y) < WIDEST_M;
    Cuts cuts = {0};
    for (ParcelKey key = first; is_close && key.y <= last.y; key.y++) {
        for (key.x = first.x; key.x <= last.x; key.x++) {
            const Parcel *parcel = land_mapped(land, bounds_centre(parcel_bounds(key)));
            if (parcel != NULL) {
                draw_parcel(map, parcel, bounds, &cuts);
            }
        }
    }
    diorama->settled = land_guesses(land) == guesses;
    ARRAY_FREE(&cuts);
}
