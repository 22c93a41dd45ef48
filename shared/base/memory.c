#include "base/memory.h"

#include "base/error.h"

#include <stdint.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

#define HUGE_PAGE ((size_t)2 << 20)

void *memory_zeroed(size_t count, size_t item_size) {
    void *block = calloc(count > 0 ? count : 1, item_size);
    REQUIRE(block != NULL, "out of memory");
    return block;
}

void *memory_resize(void *block, size_t count, size_t item_size) {
    REQUIRE(count <= SIZE_MAX / item_size, "out of memory");
    void *resized = realloc(block, count > 0 ? count * item_size : 1);
    REQUIRE(resized != NULL, "out of memory");
    return resized;
}

void *memory_aligned(size_t size) {
    const size_t unit = size >= 2 * HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    REQUIRE(size <= SIZE_MAX - unit, "out of memory");
    const size_t rounded = (size + unit - (size > 0)) / unit * unit;
    void *block = aligned_alloc(unit, rounded);
    REQUIRE(block != NULL, "out of memory");
#ifdef MADV_HUGEPAGE
    if (unit == HUGE_PAGE) {
        madvise(block, rounded, MADV_HUGEPAGE); // only a hint, so a refusal is no matter
    }
#endif
    return block;
}
