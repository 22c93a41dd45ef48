// Asks for memory to be brought into the cache. It changes no result.
#pragma once

#include "base/memory.h"

static inline void memory_prefetch(const void *start, size_t size) {
    for (size_t offset = 0; start != NULL && offset < size; offset += CACHE_LINE) {
        __builtin_prefetch((const char *)start + offset);
    }
}
