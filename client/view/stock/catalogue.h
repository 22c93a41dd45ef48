// The models of a world's stock, each made to its own length when it is first seen, and the parts
// that all vehicles share. It borrows the world.
#pragma once

#include "view/gfx/model.h"
#include "world/world.h"

typedef enum {
    DETAIL_BLOCK,
    DETAIL_COARSE,
    DETAIL_FINE, // wheels and couplings are added to this one
    DETAIL_COUNT,
} Detail;

typedef enum {
    PART_BOGIE,
    PART_AXLE_GUARDS, // of a two-axle vehicle
    PART_WHEELS,
    PART_DRIVING_WHEELS,
    PART_BUFFER, // this and the next are one metre long, and are stretched to fit
    PART_ROD,
    PART_LAMP,        // lit, facing along x
    PART_CAB,         // seen from inside, with the eye at the origin
    PART_SEAT,        // the same
    PART_COMPARTMENT, // the same again, for a short vehicle
    PART_NEEDLE,      // of a dial
    PART_COUNT,
} Part;

#define BOGIE_HALF_WHEELBASE_M 1.05
#define CRANK_M 0.3

typedef struct Catalogue Catalogue;

Catalogue *catalogue_create(const World *world);
void catalogue_free(Catalogue *catalogue);

Model *catalogue_body(Catalogue *catalogue, StockId stock, Detail detail);
Model *catalogue_part(Catalogue *catalogue, Part part);

// A body's mesh, for the caller to change and free.
Shape catalogue_shape_body(const Stock *stock, Detail detail);

// Where the left lamp of one end is, with x out of that end.
Vec3 catalogue_lamp(const Catalogue *catalogue, StockId stock, bool own_front);

// Wagons differ one from the next; the other vehicles of one stock are all alike.
Paint catalogue_livery(const Catalogue *catalogue, StockId stock, uint32_t vehicle);

Shape catalogue_shape_part(Part part);
