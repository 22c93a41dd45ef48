#include "store/blob.h"

#include "proto/wire.h"

#include <zstd.h>

#define ZSTD_LEVEL 1

typedef ARRAY(uint32_t) Counts;

// MessagePack gives an array's length before its items, so each record's fields are counted first.
static Counts count_fields(const Reel *reel) {
    Counts counts = {0};
    uint32_t open[WIRE_DEPTH_MAX];
    uint32_t depth = 0;
    ReelItem item;
    for (uint32_t offset = 0; reel_next(reel, &offset, &item);) {
        REQUIRE(depth > 0 || (counts.count == 0 && item.kind == REEL_BEGIN),
                "put everything inside one record");
        if (item.kind == REEL_END) {
            depth--;
        } else if (depth > 0) {
            counts.items[open[depth - 1]]++;
        }
        if (item.kind == REEL_BEGIN) {
            REQUIRE(depth < WIRE_DEPTH_MAX, "nest records less deeply");
            open[depth++] = counts.count;
            ARRAY_PUSH(&counts, 0);
        }
    }
    REQUIRE(depth == 0 && counts.count > 0, "end every record");
    return counts;
}

void reel_encode(const Reel *reel, Bytes *plain) {
    Counts counts = count_fields(reel);
    const uint32_t *count = counts.items;
    ARRAY_RESERVE(plain, plain->count + reel->count);
    ReelItem item;
    double real = 0;
    for (uint32_t offset = 0; reel_next(reel, &offset, &item);) {
        switch (item.kind) {
        case REEL_BEGIN:
            wire_put_array(plain, *count++);
            break;
        case REEL_END:
            break;
        case REEL_NOTHING:
            wire_put_nil(plain);
            break;
        case REEL_UNSIGNED:
            wire_put_unsigned(plain, item.value);
            break;
        case REEL_NEGATIVE:
            wire_put_signed(plain, (int64_t)item.value);
            break;
        case REEL_REAL:
            memcpy(&real, &item.value, sizeof real);
            wire_put_real(plain, real);
            break;
        case REEL_TEXT:
            wire_put_letters(plain, (const char *)item.bytes, item.value);
            break;
        case REEL_BYTES:
            wire_put_binary(plain, item.bytes, item.value);
            break;
        }
    }
    ARRAY_FREE(&counts);
}

static bool put_scalar(Reel *reel, const msgpack_object *object) {
    const msgpack_object_union *via = &object->via;
    switch (object->type) {
    case MSGPACK_OBJECT_NIL:
        reel_put_head(reel, REEL_NOTHING, 0);
        return true;
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
        reel_put_head(reel, REEL_UNSIGNED, via->u64);
        return true;
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        reel_put_head(reel, REEL_NEGATIVE, via->u64);
        return true;
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        reel_put_head(reel, REEL_REAL, via->u64); // the bits of `f64`
        return true;
    case MSGPACK_OBJECT_STR:
        reel_put(reel, (ReelItem){REEL_TEXT, via->str.size, (const uint8_t *)via->str.ptr});
        return true;
    case MSGPACK_OBJECT_BIN:
        reel_put(reel, (ReelItem){REEL_BYTES, via->bin.size, (const uint8_t *)via->bin.ptr});
        return true;
    default:
        return false;
    }
}

// Arrays are walked here, since msgpack-c would build a tree of twice the reel's size.
static bool put_value(Reel *reel, const Bytes *plain, size_t *at, uint32_t depth) {
    uint32_t count = 0;
    if (!wire_skip_head(plain->items, at, &count)) {
        msgpack_unpacked scalar;
        msgpack_unpacked_init(&scalar);
        const bool known = msgpack_unpack_next(&scalar, (const char *)plain->items, plain->count,
                                               at) == MSGPACK_UNPACK_SUCCESS &&
                           put_scalar(reel, &scalar.data);
        msgpack_unpacked_destroy(&scalar);
        return known && depth > 0;
    }
    bool known = true;
    reel_put_head(reel, REEL_BEGIN, 0);
    for (uint32_t i = 0; known && i < count; i++) {
        known = put_value(reel, plain, at, depth + 1);
    }
    reel_put_head(reel, REEL_END, 0);
    return known;
}

bool reel_decode(const Bytes *plain, Reel *reel) {
    size_t at = 0;
    return wire_is_one_value(plain->items, plain->count) && put_value(reel, plain, &at, 0);
}

Blob blob_pack(const uint8_t *plain, uint32_t size, uint64_t place) {
    Bytes frame = {0};
    ARRAY_RESERVE(&frame, (uint32_t)ZSTD_compressBound(size));
    const size_t packed = ZSTD_compress(frame.items, frame.capacity, plain, size, ZSTD_LEVEL);
    REQUIRE(!ZSTD_isError(packed), "out of memory");
    frame.count = (uint32_t)packed;
    return (Blob){frame, hash_bytes(place, frame.items, frame.count)};
}

Blob blob_of_reel(const Reel *reel, uint64_t place) {
    Bytes plain = {0};
    reel_encode(reel, &plain);
    const Blob blob = blob_pack(plain.items, plain.count, place);
    ARRAY_FREE(&plain);
    return blob;
}

bool blob_unpack(const Blob *blob, uint64_t place, Bytes *plain) {
    const Bytes *frame = &blob->frame;
    if (hash_bytes(place, frame->items, frame->count) != blob->checksum) {
        return false;
    }
    const unsigned long long size = ZSTD_getFrameContentSize(frame->items, frame->count);
    if (size >= UINT32_MAX - plain->count) {
        return false;
    }
    ARRAY_RESERVE(plain, plain->count + (uint32_t)size + 1);
    if (ZSTD_decompress(plain->items + plain->count, size, frame->items, frame->count) != size) {
        return false;
    }
    plain->count += (uint32_t)size;
    return true;
}

bool blob_to_reel(const Blob *blob, uint64_t place, Reel *reel) {
    Bytes plain = {0};
    const bool sound = blob_unpack(blob, place, &plain) && reel_decode(&plain, reel);
    ARRAY_FREE(&plain);
    return sound;
}
