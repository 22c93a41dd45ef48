// A snapshot's body: one scene, bit-packed as its differences from an earlier one, the baseline.
// With no baseline, pass an empty scene.
#pragma once

#include "proto/bits.h"
#include "proto/scene.h"

#define SNAPSHOT_INTERVAL_TICKS 3
#define SNAPSHOT_INTERVAL_S (SNAPSHOT_INTERVAL_TICKS * TICK_S)
#define BASELINE_AGE_MAX_TICKS 192

#define MEMO_BASELINES 4
#define MEMO_BYTES 46

// One train's change from one baseline, as it has been written for some client.
typedef struct {
    uint64_t tick;
    uint32_t age_ticks;  // of the baseline's item
    uint32_t span_ticks; // since that was last known to be true
    uint16_t bit_count;
    uint8_t bytes[MEMO_BYTES];
} Memo;

// Most clients who see a train have one of a few recent baselines, so a server writes each change
// once and copies it for the rest. A zeroed cache is empty. It must only ever see one Replicator's
// items, of which there is one for each train and tick.
typedef struct {
    ARRAY(Memo) memos; // MEMO_BASELINES for each train's number
    BitWriter scratch;
} DeltaCache;

void delta_cache_free(DeltaCache *cache);

// Replaces what `out` holds. A moving train that differs from the baseline's must be of this tick.
// `cache` may be NULL.
void snapshot_write(const Scene *baseline, const Scene *scene, DeltaCache *cache, BitWriter *out);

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
    ItemBlock **block;  // likewise
    DeltaCache *cache;  // for writing only, or NULL
} ItemContext;

// One item, without its number. Reading always returns an item, sound unless the reader failed.
void item_write(const ItemContext *context, const Item *item, BitWriter *out);
void train_item_write(const ItemContext *context, const TrainItem *train, BitWriter *out);
void delta_cache_write(const ItemContext *context, const TrainItem *train, BitWriter *out);
TrainItem *train_item_read(const ItemContext *context, uint32_t number, BitReader *in);
