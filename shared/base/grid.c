#include "base/grid.h"

#include "base/memory.h"

#define DIGIT_BITS 11
#define DIGITS (1U << DIGIT_BITS)

int32_t grid_cell(const Grid *grid, double coordinate_m) {
    return (int32_t)floor(coordinate_m / grid->cell_m);
}

void grid_add(Grid *grid, Vec2 at, uint32_t index) {
    const int32_t column = grid_cell(grid, at.x);
    const int32_t row = grid_cell(grid, at.y);
    ARRAY_PUSH(&grid->entries,
               (GridEntry){column, row, index, (float)(at.x - column * grid->cell_m),
                           (float)(at.y - row * grid->cell_m)});
}

static int32_t cell_along(const GridEntry *entry, bool by_column) {
    return by_column ? entry->column : entry->row;
}

// Of its distance from the least cell, which in a grid of ordinary size has only one.
static uint32_t digit_of(int32_t cell, int32_t least, uint32_t shift) {
    return (((uint32_t)cell - (uint32_t)least) >> shift) % DIGITS;
}

// Each pass goes from one of the two buffers to the other, and `*entries` is left at the sorted
// one.
static void sort_along(GridEntry **entries, GridEntry **spare, uint32_t count, bool by_column) {
    int32_t least = INT32_MAX;
    int32_t most = INT32_MIN;
    for (const GridEntry *entry = *entries; entry < *entries + count; entry++) {
        least = MINIMUM(least, cell_along(entry, by_column));
        most = MAXIMUM(most, cell_along(entry, by_column));
    }
    const uint64_t span = (uint64_t)((int64_t)most - least);
    for (uint32_t shift = 0; span >> shift != 0; shift += DIGIT_BITS) {
        GridEntry *from = *entries;
        GridEntry *to = *spare;
        uint32_t starts[DIGITS + 1] = {0};
        for (uint32_t i = 0; i < count; i++) {
            starts[digit_of(cell_along(&from[i], by_column), least, shift) + 1]++;
        }
        for (uint32_t digit = 1; digit < DIGITS; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (uint32_t i = 0; i < count; i++) {
            to[starts[digit_of(cell_along(&from[i], by_column), least, shift)]++] = from[i];
        }
        *entries = to;
        *spare = from;
    }
}

// A radix sort, since a grid of trains is made again for each snapshot, and qsort would then take
// much of a tick.
void grid_sort(Grid *grid) {
    if (grid->entries.count > 1) {
        GridEntry *spare = memory_resize(NULL, grid->entries.capacity, sizeof *spare);
        sort_along(&grid->entries.items, &spare, grid->entries.count, false);
        sort_along(&grid->entries.items, &spare, grid->entries.count, true);
        free(spare);
    }
}

static uint32_t first_from(const Grid *grid, int32_t column, int32_t row) {
    uint32_t low = 0;
    uint32_t high = grid->entries.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const GridEntry *entry = &grid->entries.items[middle];
        if (entry->column != column ? entry->column < column : entry->row < row) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Vec2 place_of(const Grid *grid, const GridEntry *entry) {
    return (Vec2){entry->column * grid->cell_m + entry->x_m,
                  entry->row * grid->cell_m + entry->y_m};
}

// With no list to fill, it stops at the first and returns true.
static bool search(const Grid *grid, Vec2 at, double reach_m, Indices *found) {
    const int32_t last_column = grid_cell(grid, at.x + reach_m);
    const int32_t last_row = grid_cell(grid, at.y + reach_m);
    for (int32_t column = grid_cell(grid, at.x - reach_m); column <= last_column; column++) {
        const uint32_t first = first_from(grid, column, grid_cell(grid, at.y - reach_m));
        for (uint32_t i = first; i < grid->entries.count && i < first + GRID_FOUND_MAX; i++) {
            const GridEntry *entry = &grid->entries.items[i];
            if (entry->column != column || entry->row > last_row) {
                break;
            }
            if (vec2_distance(place_of(grid, entry), at) > reach_m) {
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

// It leaps over whatever lies outside the box's rows, so a vast box costs no more than its points.
void grid_find_in_box(const Grid *grid, Vec2 low, Vec2 high, GridPoints *found) {
    const int32_t last_column = grid_cell(grid, high.x);
    const int32_t first_row = grid_cell(grid, low.y);
    const int32_t last_row = grid_cell(grid, high.y);
    found->count = 0;
    for (uint32_t i = first_from(grid, grid_cell(grid, low.x), first_row);
         i < grid->entries.count && grid->entries.items[i].column <= last_column;) {
        const GridEntry *entry = &grid->entries.items[i++];
        const Vec2 at = place_of(grid, entry);
        if (entry->row < first_row || entry->row > last_row) {
            i = first_from(grid, entry->column + (entry->row >= first_row), first_row);
        } else if (at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y) {
            ARRAY_PUSH(found, (GridPoint){at, entry->index});
        }
    }
}

void grid_find_in_square(const Grid *grid, Vec2 centre, double half_side_m, GridPoints *found) {
    const Vec2 half = {half_side_m, half_side_m};
    grid_find_in_box(grid, vec2_subtract(centre, half), vec2_add(centre, half), found);
}

void grid_clear(Grid *grid) {
    grid->entries.count = 0;
}

void grid_free(Grid *grid) {
    ARRAY_FREE(&grid->entries);
}
