#include "proto/world_pack.h"

#include "proto/patch.h"
#include "proto/world_codec.h"

#include <zstd.h>

#define WORLD_BYTES_MAX (1U << 30)
#define SMALL_WORLD_BYTES (1U << 20)

Bytes world_pack(const World *world) {
    Bytes plain = {0};
    world_encode(world, &plain);
    Bytes packed = {0};
    ARRAY_RESERVE(&packed, (uint32_t)ZSTD_compressBound(plain.count));
    // Every edit waits for this, and a high level would add seconds to the start of a whole
    // country.
    const int level = plain.count <= SMALL_WORLD_BYTES ? 7 : 3;
    const size_t size =
        ZSTD_compress(packed.items, packed.capacity, plain.items, plain.count, level);
    REQUIRE(!ZSTD_isError(size), "out of memory");
    packed.count = (uint32_t)size;
    ARRAY_FREE(&plain);
    return packed;
}

World *world_unpack(Bytes *packed, Error *error) {
    const uint64_t claimed_size = ZSTD_getFrameContentSize(packed->items, packed->count);
    if (claimed_size > WORLD_BYTES_MAX) {
        ARRAY_FREE(packed);
        error_set(error, "malformed", "the world is not a Zstandard frame of at most 1 GiB");
        return NULL;
    }
    Bytes plain = {NEW(uint8_t, (size_t)claimed_size), (uint32_t)claimed_size,
                   (uint32_t)claimed_size};
    const size_t size = ZSTD_decompress(plain.items, plain.count, packed->items, packed->count);
    ARRAY_FREE(packed);
    if (size == plain.count) {
        return world_decode_shown(&plain, error);
    }
    ARRAY_FREE(&plain);
    error_set(error, "malformed", "the world's Zstandard frame is damaged");
    return NULL;
}

Bytes world_patch(const World *before, const World *after) {
    Bytes plain[2] = {{0}};
    world_encode(before, &plain[0]);
    world_encode(after, &plain[1]);
    const Bytes patch = patch_make(&plain[0], &plain[1]);
    ARRAY_FREE(&plain[0]);
    ARRAY_FREE(&plain[1]);
    return patch;
}

World *world_unpatch(const World *before, WireSpan patch, Error *error) {
    Bytes plain[2] = {{0}};
    world_encode(before, &plain[0]);
    const bool applied = patch_apply(&plain[0], patch, &plain[1]) ||
                         FAIL(error, "malformed", "the patch is not of this world");
    ARRAY_FREE(&plain[0]);
    World *world = applied ? world_decode_shown(&plain[1], error) : NULL;
    ARRAY_FREE(&plain[1]);
    return world;
}
