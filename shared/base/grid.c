#include "base/grid.h"

static int32_t cell_of(const Grid *grid, double coordinate_m) {
    return (int32_t)floor(coordinate_m / grid->cell_m);
}

void grid_add(Grid *grid, Vec2 at, uint32_t index) {
    const int32_t column = cell_of(grid, at.x);
    const int32_t row = cell_of(grid, at.y);
    ARRAY_PUSH(&grid->entries,
               (GridEntry){column, row, index, (float)(at.x - column * grid->cell_m),
                           (float)(at.y - row * grid->cell_m)});
}

static int compare_entries(const void *left, const void *right) {
    const GridEntry *a = left;
    const GridEntry *b = right;
    if (a->column != b->column) {
        return COMPARE(a->column, b->column);
    }
    return a->row != b->row ? COMPARE(a->row, b->row) : COMPARE(a->index, b->index);
}

void grid_sort(Grid *grid) {
    ARRAY_SORT(&grid->entries, compare_entries);
}

static uint32_t first_from(const Grid *grid, int32_t column, int32_t row) {
    const GridEntry key = {.column = column, .row = row};
    uint32_t low = 0;
    uint32_t high = grid->entries.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (compare_entries(&grid->entries.items[middle], &key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// With no list to fill, it stops at the first and returns true.
static bool search(const Grid *grid, Vec2 at, double reach_m, Indices *found) {
    const int32_t last_column = cell_of(grid, at.x + reach_m);
    const int32_t last_row = cell_of(grid, at.y + reach_m);
    for (int32_t column = cell_of(grid, at.x - reach_m); column <= last_column; column++) {
        const uint32_t first = first_from(grid, column, cell_of(grid, at.y - reach_m));
        for (uint32_t i = first; i < grid->entries.count && i < first + GRID_FOUND_MAX; i++) {
            const GridEntry *entry = &grid->entries.items[i];
            if (entry->column != column || entry->row > last_row) {
                break;
            }
            const Vec2 point = {column * grid->cell_m + entry->x_m,
                                entry->row * grid->cell_m + entry->y_m};
            if (vec2_distance(point, at) > reach_m) {
                continue;
            }
            if (found == NULL) {
                return true;
            }
            ARRAY_PUSH(found, entry->index);
        }
    }
    return false;
}

void grid_find(const Grid *grid, Vec2 at, double reach_m, Indices *found) {
    found->count = 0;
    search(grid, at, reach_m, found);
}

bool grid_has_any(const Grid *grid, Vec2 at, double reach_m) {
    return search(grid, at, reach_m, NULL);
}

void grid_free(Grid *grid) {
    ARRAY_FREE(&grid->entries);
}
