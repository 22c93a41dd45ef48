// The models of a world's stock, each made to its own length when it is first seen, and the parts
// that all vehicles share. It borrows the world.
#pragma once

#include "view/gfx/model.h"
#include "view/stock/part.h"
#include "world/world.h"

typedef enum {
    DETAIL_BLOCK,
    DETAIL_COARSE,
    DETAIL_FINE, // wheels and couplings are added to this one
    DETAIL_COUNT,
} Detail;

typedef struct Catalogue Catalogue;

Catalogue *catalogue_create(const World *world);
void catalogue_free(Catalogue *catalogue);

Model *catalogue_body(Catalogue *catalogue, StockId stock, Detail detail);
Model *catalogue_part(Catalogue *catalogue, Part part);

// A body's mesh, for the caller to change and free.
Shape catalogue_shape_body(const Stock *stock, Detail detail);

// Where the left lamp of one end is, with x out of that end.
Vec3 catalogue_lamp(const Catalogue *catalogue, StockId stock, bool own_front);

// The stock's own colour if it has one. Otherwise wagons differ one from the next, and the other
// vehicles of one stock are all alike.
Paint catalogue_livery(const Catalogue *catalogue, StockId stock, uint32_t vehicle);
