#include "proto/patch.h"

#include <zstd.h>

#define PLAIN_BYTES_MAX (1U << 30)
#define WINDOW_LOG_LEAST 10
#define WINDOW_LOG_MOST 30
#define LEVEL 5

// Far enough back to reach from the end of the new bytes to the start of the old.
static int window_log(uint64_t size) {
    int log = WINDOW_LOG_LEAST;
    while (log < WINDOW_LOG_MOST && UINT64_C(1) << log < size) {
        log++;
    }
    return log;
}

Bytes patch_make(const Bytes *before, const Bytes *after) {
    ZSTD_CCtx *context = ZSTD_createCCtx();
    REQUIRE(context != NULL, "out of memory");
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_enableLongDistanceMatching, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_windowLog,
                           window_log((uint64_t)before->count + after->count));
    ZSTD_CCtx_refPrefix(context, before->items, before->count);
    Bytes patch = {0};
    ARRAY_RESERVE(&patch, (uint32_t)ZSTD_compressBound(after->count));
    const size_t size =
        ZSTD_compress2(context, patch.items, patch.capacity, after->items, after->count);
    REQUIRE(!ZSTD_isError(size), "out of memory");
    patch.count = (uint32_t)size;
    ZSTD_freeCCtx(context);
    return patch;
}

bool patch_apply(const Bytes *before, WireSpan patch, Bytes *after) {
    after->count = 0;
    const uint64_t size = ZSTD_getFrameContentSize(patch.items, patch.count);
    if (size > PLAIN_BYTES_MAX) {
        return false;
    }
    ZSTD_DCtx *context = ZSTD_createDCtx();
    REQUIRE(context != NULL, "out of memory");
    ZSTD_DCtx_refPrefix(context, before->items, before->count);
    ARRAY_RESERVE(after, (uint32_t)size);
    const bool applied =
        ZSTD_decompressDCtx(context, after->items, (size_t)size, patch.items, patch.count) == size;
    after->count = applied ? (uint32_t)size : 0;
    ZSTD_freeDCtx(context);
    return applied;
}
