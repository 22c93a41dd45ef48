// A train on the wire. Motion goes as its difference from what the baseline predicts, which is a
// bit or two for each of acceleration, speed and travel.
#pragma once

#include "proto/bits.h"
#include "proto/scene.h"

typedef struct DeltaCache DeltaCache;

// What the two ends know when one item passes between them.
typedef struct {
    const Item *earlier; // the baseline's item that this one continues, or NULL
    const Scene *baseline;
    uint64_t tick;
    const World *world; // for reading only
    ItemBlock **block;  // likewise
    DeltaCache *cache;  // for writing only, or NULL
} ItemContext;

// Without its number. Reading always returns an item, sound unless the reader failed.
void train_item_write(const ItemContext *context, const TrainItem *train, BitWriter *out);
TrainItem *train_item_read(const ItemContext *context, uint32_t number, BitReader *in);
