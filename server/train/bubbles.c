#include "train/bubbles.h"

#include "track/plan.h"

// A centre that is off any map, or no number at all, is near no train.
static void index_centres(Bubbles *bubbles) {
    bubbles->grid.cell_m = BUBBLE_RADIUS_M;
    bubbles->grid.entries.count = 0;
    for (uint32_t i = 0; i < bubbles->centres.count; i++) {
        if (vec2_length(bubbles->centres.items[i]) <= 2 * TRACK_EXTENT_M) {
            grid_add(&bubbles->grid, bubbles->centres.items[i], i);
        }
    }
    grid_sort(&bubbles->grid);
}

void bubbles_set(Bubbles *bubbles, const Vec2 *centres, uint32_t count) {
    bubbles->centres.count = 0;
    ARRAY_APPEND(&bubbles->centres, centres, count);
    index_centres(bubbles);
}

bool bubbles_reach(const Bubbles *bubbles, Vec2 at, double margin_m) {
    return bubbles->grid.entries.count > 0 &&
           grid_has_any(&bubbles->grid, at, BUBBLE_RADIUS_M + margin_m);
}

void bubbles_archive(Archive *archive, Bubbles *bubbles) {
    archive_begin(archive);
    archive_bool(archive, &bubbles->simplify);
    ARCHIVE_ARRAY(archive, &bubbles->centres);
    ARRAY_EACH (Vec2, centre, &bubbles->centres) {
        archive_f64(archive, &centre->x);
        archive_f64(archive, &centre->y);
    }
    archive_end(archive);
    if (archive_is_reading(archive)) {
        index_centres(bubbles);
    }
}

void bubbles_free(Bubbles *bubbles) {
    ARRAY_FREE(&bubbles->centres);
    grid_free(&bubbles->grid);
}
