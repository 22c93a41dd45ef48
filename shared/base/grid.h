// Finds the points near a point, or in a box. Add them all, sort once, then ask. They are found by
// column, then by row, then in the order in which they were added.
#pragma once

#include "base/array.h"
#include "base/maths.h"

#include <stdbool.h>

// More than this near one point is no railway, and the rest are passed over so that the work stays
// linear.
#define GRID_FOUND_MAX 2000

typedef struct {
    int32_t column;
    int32_t row;
    uint32_t index;
    float x_m; // within the cell
    float y_m;
} GridEntry;

typedef ARRAY(uint32_t) Indices;

typedef struct {
    Vec2 at;
    uint32_t index;
} GridPoint;

typedef ARRAY(GridPoint) GridPoints;

// Begin with `{.cell_m = …}`: at least 1, and about the reach that will be asked for.
typedef struct {
    double cell_m;
    ARRAY(GridEntry) entries;
} Grid;

// The column or the row that a coordinate lies in.
int32_t grid_cell(const Grid *grid, double coordinate_m);

void grid_add(Grid *grid, Vec2 at, uint32_t index);
void grid_sort(Grid *grid);

// Replaces `found` with the indices of the points within reach.
void grid_find(const Grid *grid, Vec2 at, double reach_m, Indices *found);

// Whether grid_find would find any.
bool grid_has_any(const Grid *grid, Vec2 at, double reach_m);
// Each replaces `found` with all that lie there, however many.
void grid_find_in_box(const Grid *grid, Vec2 low, Vec2 high, GridPoints *found);
void grid_find_in_square(const Grid *grid, Vec2 centre, double half_side_m, GridPoints *found);

// Keeps its memory for the next points.
void grid_clear(Grid *grid);
void grid_free(Grid *grid);
