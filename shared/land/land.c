#include "land/land.h"

#include "land/brushes.h"
#include "land/made_up.h"

struct Land {
    const World *world;
    MadeUp made_up;
    Brushes brushes;
    Beds beds;
    Lattice heights[LEVEL_COUNT]; // in centimetres
};

const char *const cover_kind_names[COVER_KIND_COUNT] = {
    [COVER_OPEN] = "open", [COVER_WOOD] = "wood",         [COVER_WATER] = "water",
    [COVER_ROAD] = "road", [COVER_BUILDING] = "building",
};

static double untouched_m(void *context, Vec2 point) {
    Land *land = context;
    return made_up_height_m(&land->made_up, &land->beds, point);
}

Land *land_create(const World *world) {
    Land *land = NEW(Land, 1);
    land->world = world;
    land->made_up.relief = world->relief;
    land->brushes =
        (Brushes){.strokes = &world->terrain, .untouched_m = untouched_m, .context = land};
    land->beds.track = world->track;
    return land;
}

void land_free(Land *land) {
    made_up_free(&land->made_up);
    brushes_free(&land->brushes);
    beds_free(&land->beds);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        lattice_free(&land->heights[level]);
    }
    free(land);
}

double land_post_m(Land *land, Level level, Post post) {
    int32_t *height = lattice_at(&land->heights[level], post);
    if (*height == LATTICE_UNKNOWN) {
        const Vec2 point = post_point(post, level_cell_m(level));
        const double shaped_m = brushes_height_m(&land->brushes, point);
        beds_find(&land->beds, point);
        *height = centimetres(beds_cut_m(&land->beds, shaped_m, level_cell_m(level)));
    }
    return *height / CENTIMETRES_PER_M;
}

double land_height_m(Land *land, Level level, Vec2 point) {
    const Post first = post_before(point, level_cell_m(level));
    const double east = point.x / level_cell_m(level) - first.x;
    const double north = point.y / level_cell_m(level) - first.y;
    const double first_m = land_post_m(land, level, first);
    const double middle_m = land_post_m(land, level, post_corner(first, east >= north ? 1 : 2));
    const double last_m = land_post_m(land, level, post_corner(first, 3));
    return first_m + (middle_m - first_m) * MAXIMUM(east, north) +
           (last_m - middle_m) * MINIMUM(east, north);
}

CoverKind land_cover(Land *land, Vec2 point) {
    ARRAY_EACH (const Scenery, scenery, &land->world->scenery) {
        if (scenery->kind == SCENERY_BUILDING && scenery_covers(scenery, point, 0)) {
            return COVER_BUILDING;
        }
    }
    return made_up_woods(point) > 0.5 ? COVER_WOOD : COVER_OPEN;
}
