#include "store/files/blob.h"

#include <zstd.h>

#define ZSTD_LEVEL 1

Blob blob_pack(const Bytes *plain, uint64_t place) {
    Bytes frame = {0};
    ARRAY_RESERVE(&frame, (uint32_t)ZSTD_compressBound(plain->count));
    const size_t packed =
        ZSTD_compress(frame.items, frame.capacity, plain->items, plain->count, ZSTD_LEVEL);
    REQUIRE(!ZSTD_isError(packed), "out of memory");
    frame.count = (uint32_t)packed;
    return (Blob){frame, hash_bytes(place, frame.items, frame.count)};
}

uint32_t blob_size(const Blob *blob, uint64_t place) {
    const Bytes *frame = &blob->frame;
    if (hash_bytes(place, frame->items, frame->count) != blob->checksum) {
        return 0;
    }
    const unsigned long long size = ZSTD_getFrameContentSize(frame->items, frame->count);
    return size <= INT32_MAX ? (uint32_t)size : 0;
}

bool blob_unpack(const Blob *blob, uint64_t place, Bytes *plain) {
    const uint32_t size = blob_size(blob, place);
    if (size == 0 || size > UINT32_MAX - plain->count) {
        return false;
    }
    ARRAY_RESERVE(plain, plain->count + size);
    if (ZSTD_decompress(plain->items + plain->count, size, blob->frame.items, blob->frame.count) !=
        size) {
        return false;
    }
    plain->count += size;
    return true;
}
