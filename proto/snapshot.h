// A snapshot's body: one scene, bit-packed as its differences from an earlier one, the baseline.
// With no baseline, pass an empty scene.
#pragma once

#include "proto/delta_cache.h"

#define BASELINE_AGE_MAX_TICKS 192

// Replaces what `out` holds. A moving train that differs from the baseline's must be of this tick.
// `cache` may be NULL.
void snapshot_write(const Scene *baseline, const Scene *scene, DeltaCache *cache, BitWriter *out);

// Fills an empty scene whose tick is set. Safe on any input: all that it accepts exists in the
// world. On failure the scene still needs freeing.
bool snapshot_read(const World *world, const Scene *baseline, const uint8_t *body, uint32_t size,
                   Scene *scene);

// One item, without its number.
void item_write(const ItemContext *context, const Item *item, BitWriter *out);
