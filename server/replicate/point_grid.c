#include "replicate/point_grid.h"

static uint32_t bucket_of(const PointGrid *grid, int64_t x, int64_t y) {
    const uint64_t mixed = ((uint64_t)x * 0x9E3779B1U + (uint64_t)y) * 0x9E3779B97F4A7C15U;
    return (uint32_t)((mixed >> 32) * (grid->starts.count - 1) >> 32);
}

static uint32_t bucket_at(const PointGrid *grid, Vec2 at) {
    return bucket_of(grid, grid_cell(at.x), grid_cell(at.y));
}

// A counting sort: each bucket's start is first its end, and comes down as it fills.
void point_grid_build(PointGrid *grid) {
    grid->sorted.count = grid->added.count;
    grid->starts.count = grid->added.count + 2;
    ARRAY_RESERVE(&grid->sorted, grid->sorted.count);
    ARRAY_RESERVE(&grid->starts, grid->starts.count);
    uint32_t *starts = grid->starts.items;
    memset(starts, 0, grid->starts.count * sizeof *starts);
    ARRAY_EACH (const GridPoint, point, &grid->added) {
        starts[bucket_at(grid, point->at)]++;
    }
    for (uint32_t i = 1; i < grid->starts.count; i++) {
        starts[i] += starts[i - 1];
    }
    ARRAY_EACH (const GridPoint, point, &grid->added) {
        grid->sorted.items[--starts[bucket_at(grid, point->at)]] = *point;
    }
    grid->added.count = 0;
}

void point_grid_free(PointGrid *grid) {
    ARRAY_FREE(&grid->added);
    ARRAY_FREE(&grid->sorted);
    ARRAY_FREE(&grid->starts);
}

static bool holds(Area area, Vec2 at) {
    return at.x >= area.low.x && at.x <= area.high.x && at.y >= area.low.y && at.y <= area.high.y;
}

static void find_in_cell(const PointGrid *grid, Area area, int64_t x, int64_t y,
                         GridPoints *found) {
    const uint32_t *start = &grid->starts.items[bucket_of(grid, x, y)];
    for (uint32_t i = start[0]; i < start[1]; i++) {
        const GridPoint *point = &grid->sorted.items[i];
        if (holds(area, point->at) && grid_cell(point->at.x) == x && grid_cell(point->at.y) == y) {
            ARRAY_PUSH(found, *point);
        }
    }
}

void point_grid_find(const PointGrid *grid, Area area, GridPoints *found) {
    found->count = 0;
    const int64_t west = grid_cell(area.low.x);
    const int64_t east = grid_cell(area.high.x);
    const int64_t south = grid_cell(area.low.y);
    const int64_t north = grid_cell(area.high.y);
    if (east < west || north < south) {
        return;
    }
    if ((east - west + 1) * (north - south + 1) * 4 > grid->sorted.count) {
        ARRAY_EACH (const GridPoint, point, &grid->sorted) {
            if (holds(area, point->at)) {
                ARRAY_PUSH(found, *point);
            }
        }
        return;
    }
    for (int64_t x = west; x <= east; x++) {
        for (int64_t y = south; y <= north; y++) {
            find_in_cell(grid, area, x, y, found);
        }
    }
}
