// Most clients who see a train have one of a few recent baselines, so a server writes each change
// once and copies it for the rest.
#pragma once

#include "proto/snapshot_train.h"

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

// A zeroed cache is empty. It must only ever see one Replicator's items, of which there is one for
// each train and tick.
struct DeltaCache {
    ARRAY(Memo) memos; // MEMO_BASELINES for each train's number
    BitWriter scratch;
};

void delta_cache_free(DeltaCache *cache);
void delta_cache_write(const ItemContext *context, const TrainItem *train, BitWriter *out);
