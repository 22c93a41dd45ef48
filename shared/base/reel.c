#include "base/reel.h"

#include "base/error.h"
#include "base/hash.h"

static bool has_bytes(ReelKind kind) {
    return kind == REEL_TEXT || kind == REEL_BYTES;
}

void reel_put(Reel *reel, ReelItem item) {
    reel_put_head(reel, item.kind, item.value);
    if (has_bytes(item.kind)) {
        REQUIRE(item.value < UINT32_MAX - reel->count, "a reel holds less than 4 GB");
        ARRAY_APPEND(reel, item.bytes, (uint32_t)item.value);
    }
}

bool reel_next(const Reel *reel, uint32_t *offset, ReelItem *item) {
    if (reel->count - *offset < REEL_HEAD_SIZE || reel->items[*offset] > REEL_BYTES) {
        return false;
    }
    const uint8_t *head = reel->items + *offset;
    *item = (ReelItem){.kind = (ReelKind)head[0], .bytes = head + REEL_HEAD_SIZE};
    for (uint32_t i = REEL_HEAD_SIZE - 1; i > 0; i--) {
        item->value = item->value << 8 | head[i];
    }
    const uint64_t size = has_bytes(item->kind) ? item->value : 0;
    if (size > reel->count - *offset - REEL_HEAD_SIZE) {
        return false;
    }
    *offset += REEL_HEAD_SIZE + (uint32_t)size;
    return true;
}

uint64_t reel_hash(const Reel *reel) {
    return hash_bytes(0, reel->items, reel->count);
}
