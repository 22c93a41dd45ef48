// The models of dented vehicles. Each has its own, so only so many are kept, and the rest of a very
// large wreck is drawn as if it were whole.
#pragma once

#include "view/stock/catalogue.h"
#include "world/dents.h"

#define WRECKS_MAX 48

typedef struct {
    uint32_t vehicle;
    Dents dents;
    uint64_t drawn; // the frame in which it last was
    Model model;
} Wreck;

// Zeroed wrecks are none.
typedef struct {
    Wreck slots[WRECKS_MAX];
    uint64_t frame; // the caller counts it up, from 1
} Wrecks;

void wrecks_free(Wrecks *wrecks);

// NULL when every slot is in use in this frame.
Model *wrecks_model(Wrecks *wrecks, uint32_t vehicle, const Stock *stock, const Dents *dents);

// Where a place on the body is drawn. A vehicle keeps its length on the track, so its bent frame is
// drawn out to that length again, or the wreck would have gaps in it.
Vec3 wreck_place(const Dents *dents, double length_m, Vec3 place);

// A body bent to its frame, and folded like a bellows wherever the frame has grown shorter. It
// frees the body. `seed` varies the folds.
Shape wreck_crumple(Shape *body, double length_m, const Dents *dents, uint32_t seed);
