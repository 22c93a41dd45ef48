// Asks for memory to be brought into the cache. It changes no result.
#pragma once

#include "base/memory.h"

#include <stdint.h>

// The cache line so many bytes on. Nothing is read, so it may lie outside any object.
static inline void memory_prefetch_at(const void *start, uintptr_t bytes) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch((const void *)((uintptr_t)start + bytes));
}

// Every line that holds some of these bytes.
static inline void memory_prefetch(const void *start, size_t size) {
    const size_t end = size + (uintptr_t)start % CACHE_LINE;
    for (size_t offset = 0; start != NULL && offset < end; offset += CACHE_LINE) {
        memory_prefetch_at(start, offset);
    }
}
