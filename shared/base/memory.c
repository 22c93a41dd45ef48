#include "base/memory.h"

#include "base/error.h"

#include <stdint.h>
#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

#define HUGE_PAGE ((size_t)2 << 20)
#define LARGE_BLOCK (2 * HUGE_PAGE)

// Only a hint, so a refusal is no matter. It covers whole pages, as realloc can move a mapping only
// if all of it is alike.
static void *prefer_huge_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    if (size >= LARGE_BLOCK) {
        const size_t into_page = (uintptr_t)block % (uintptr_t)sysconf(_SC_PAGESIZE);
        madvise((char *)block - into_page, size + into_page, MADV_HUGEPAGE);
    }
#else
    (void)size;
#endif
    return block;
}

void *memory_zeroed(size_t count, size_t item_size) {
    void *block = calloc(count > 0 ? count : 1, item_size);
    REQUIRE(block != NULL, "out of memory");
    return prefer_huge_pages(block, count * item_size);
}

void *memory_resize(void *block, size_t count, size_t item_size) {
    REQUIRE(count <= SIZE_MAX / item_size, "out of memory");
    void *resized = realloc(block, count > 0 ? count * item_size : 1);
    REQUIRE(resized != NULL, "out of memory");
    return prefer_huge_pages(resized, count * item_size);
}

void *memory_aligned(size_t size) {
    const size_t unit = size >= LARGE_BLOCK ? HUGE_PAGE : CACHE_LINE;
    REQUIRE(size <= SIZE_MAX - unit, "out of memory");
    const size_t rounded = (size + unit - (size > 0)) / unit * unit;
    void *block = aligned_alloc(unit, rounded);
    REQUIRE(block != NULL, "out of memory");
    return prefer_huge_pages(block, rounded);
}
