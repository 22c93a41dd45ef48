// A row of plain values in memory, which is quick to write and the same on every processor. An
// archive puts state on one, so that another thread can encode and store it at leisure.
#pragma once

#include "base/array.h"

#include <stdbool.h>

// A zeroed reel is empty. Release it with ARRAY_FREE.
typedef Bytes Reel;

typedef enum {
    REEL_BEGIN, // of a record
    REEL_END,
    REEL_NOTHING,
    REEL_UNSIGNED,
    REEL_NEGATIVE, // in two's complement
    REEL_REAL,     // the bits of a double
    REEL_TEXT,
    REEL_BYTES,
} ReelKind;

typedef struct {
    ReelKind kind;
    uint64_t value;       // for text and bytes, their size
    const uint8_t *bytes; // text has no terminator
} ReelItem;

// Each item is its kind, its value with the low byte first, and its bytes if it has any.
#define REEL_HEAD_SIZE 9

// The caller adds the bytes of text and of bytes.
static inline void reel_put_head(Reel *reel, ReelKind kind, uint64_t value) {
    if (reel->capacity - reel->count < REEL_HEAD_SIZE) {
        ARRAY_RESERVE(reel, reel->count + REEL_HEAD_SIZE);
    }
    uint8_t *head = reel->items + reel->count;
    reel->count += REEL_HEAD_SIZE;
    head[0] = (uint8_t)kind;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    value = __builtin_bswap64(value);
#endif
    memcpy(head + 1, &value, sizeof value);
}

void reel_put(Reel *reel, ReelItem item);

// Reads the item at `*offset` and moves past it. False when no whole item is there.
bool reel_next(const Reel *reel, uint32_t *offset, ReelItem *item);

uint64_t reel_hash(const Reel *reel);
