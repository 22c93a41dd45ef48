// Heights are known at posts, which stand in a square lattice. There is one for each level of
// detail, and between its posts the ground is flat triangles.
#pragma once

#include "base/base.h"
#include "world/atlas.h"

#define CENTIMETRES_PER_M 100.0

// Counted east and north from the origin.
typedef struct {
    int32_t x, y;
} Post;

#define LATTICE_UNKNOWN INT32_MIN
#define LATTICE_TILES 32 // along a side; tiles that lie so many apart share a slot

typedef struct LatticeTile LatticeTile;

// Remembers a number for each post that was lately asked about, in tiles. What it forgets is worked
// out again, so it only ever saves time. A zeroed one is empty.
typedef struct {
    LatticeTile *tiles[LATTICE_TILES][LATTICE_TILES];
} Lattice;

// LATTICE_UNKNOWN until it is set. The place lasts until the next call.
int32_t *lattice_at(Lattice *lattice, Post post);
void lattice_free(Lattice *lattice);

// Between posts: 8, 32 and 128 m.
static inline double level_cell_m(Level level) {
    return 8U << 2 * level;
}

// The post at the south-west corner of the cell that holds a point.
static inline Post post_before(Vec2 point, double cell_m) {
    return (Post){(int32_t)floor(point.x / cell_m), (int32_t)floor(point.y / cell_m)};
}

static inline Vec2 post_point(Post post, double cell_m) {
    return (Vec2){post.x * cell_m, post.y * cell_m};
}

// The corners of a cell, from 0 to 3: south-west, south-east, north-west, north-east.
static inline Post post_corner(Post first, int32_t corner) {
    return (Post){first.x + corner % 2, first.y + corner / 2};
}

static inline int32_t centimetres(double metres) {
    return (int32_t)round(CLAMP(metres * CENTIMETRES_PER_M, -INT32_MAX, INT32_MAX));
}
