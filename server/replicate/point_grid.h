// Finds the points that lie in an area, at a cost that follows their number and not the world's.
#pragma once

#include "proto/message.h"

#define GRID_CELL_M 1024.0

typedef struct {
    Vec2 at;
    uint32_t number; // of whatever it marks
} GridPoint;

typedef ARRAY(GridPoint) GridPoints;

// Push to `added`, then build. A zeroed grid is empty.
typedef struct {
    GridPoints added;
    GridPoints sorted;      // by bucket
    ARRAY(uint32_t) starts; // of each bucket, and the end of the last
} PointGrid;

// Replaces what the grid held with the added points.
void point_grid_build(PointGrid *grid);
void point_grid_free(PointGrid *grid);

// Replaces `found`.
void point_grid_find(const PointGrid *grid, Area area, GridPoints *found);

static inline int64_t grid_cell(double coordinate_m) {
    return (int64_t)floor(coordinate_m / GRID_CELL_M);
}

static inline Area area_around(Vec2 centre, double reach_m) {
    return (Area){{centre.x - reach_m, centre.y - reach_m},
                  {centre.x + reach_m, centre.y + reach_m}};
}
