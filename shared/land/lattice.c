#include "land/lattice.h"

#define TILE_POSTS 16 // along a side

struct LatticeTile {
    uint32_t column, row;
    int32_t values[TILE_POSTS * TILE_POSTS];
};

int32_t *lattice_at(Lattice *lattice, Post post) {
    const uint32_t column = (uint32_t)post.x / TILE_POSTS;
    const uint32_t row = (uint32_t)post.y / TILE_POSTS;
    LatticeTile **slot = &lattice->tiles[row % LATTICE_TILES][column % LATTICE_TILES];
    if (*slot == NULL || (*slot)->column != column || (*slot)->row != row) {
        *slot = *slot != NULL ? *slot : NEW(LatticeTile, 1);
        (*slot)->column = column;
        (*slot)->row = row;
        for (uint32_t i = 0; i < COUNT_OF((*slot)->values); i++) {
            (*slot)->values[i] = LATTICE_UNKNOWN;
        }
    }
    return &(*slot)->values[(uint32_t)post.y % TILE_POSTS * TILE_POSTS +
                            (uint32_t)post.x % TILE_POSTS];
}

void lattice_free(Lattice *lattice) {
    for (uint32_t i = 0; i < LATTICE_TILES * LATTICE_TILES; i++) {
        free(lattice->tiles[i / LATTICE_TILES][i % LATTICE_TILES]);
    }
    *lattice = (Lattice){0};
}
