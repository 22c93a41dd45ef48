// A snapshot's body: one scene, bit-packed as its differences from an earlier one, the baseline.
// With no baseline, pass an empty scene.
#pragma once

#include "proto/bits.h"
#include "proto/scene.h"

#define SNAPSHOT_INTERVAL_TICKS 3
#define SNAPSHOT_INTERVAL_S (SNAPSHOT_INTERVAL_TICKS * TICK_S)
#define BASELINE_AGE_MAX_TICKS 192

// Replaces what `out` holds. A moving train that differs from the baseline's must be of this tick.
void snapshot_write(const Scene *baseline, const Scene *scene, BitWriter *out);

// Fills an empty scene whose tick is set. Safe on any input: all that it accepts exists in the
// world. On failure the scene still needs freeing.
bool snapshot_read(const World *world, const Scene *baseline, const uint8_t *body, uint32_t size,
                   Scene *scene);

// What the two ends know when one item passes between them.
typedef struct {
    const Item *earlier; // the baseline's item that this one continues, or NULL
    const Scene *baseline;
    uint64_t tick;
    const World *world; // for reading only
} ItemContext;

// One item, without its number. Reading always returns an item, sound unless the reader failed.
void item_write(const ItemContext *context, const Item *item, BitWriter *out);
void train_item_write(const ItemContext *context, const TrainItem *train, BitWriter *out);
TrainItem *train_item_read(const ItemContext *context, uint32_t number, BitReader *in);
