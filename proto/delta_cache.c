#include "proto/delta_cache.h"

void delta_cache_free(DeltaCache *cache) {
    ARRAY_FREE(&cache->memos);
    ARRAY_FREE(&cache->scratch.bytes);
}

void delta_cache_write(const ItemContext *context, const TrainItem *train, BitWriter *out) {
    DeltaCache *cache = context->cache;
    const TrainItem *earlier = (const TrainItem *)context->earlier;
    const uint32_t age_ticks = (uint32_t)(context->tick - earlier->tick);
    const uint32_t span_ticks =
        (uint32_t)(context->tick - train_item_tick(earlier, context->baseline));
    const uint32_t index =
        train->item.number * MEMO_BASELINES + span_ticks / SNAPSHOT_INTERVAL_TICKS % MEMO_BASELINES;
    while (cache->memos.count <= index) {
        ARRAY_PUSH(&cache->memos, (Memo){0});
    }
    Memo *memo = &cache->memos.items[index];
    if (memo->tick == context->tick && memo->age_ticks == age_ticks &&
        memo->span_ticks == span_ticks) {
        bits_put_bytes(out, memo->bytes, memo->bit_count);
        return;
    }
    BitWriter *fresh = &cache->scratch;
    bits_clear(fresh);
    train_item_write(context, train, fresh);
    bits_put_bytes(out, fresh->bytes.items, fresh->bit_count);
    if (fresh->bytes.count <= MEMO_BYTES) {
        *memo = (Memo){context->tick, age_ticks, span_ticks, (uint16_t)fresh->bit_count, {0}};
        memcpy(memo->bytes, fresh->bytes.items, fresh->bytes.count);
    }
}
