// Allocation that ends the process when memory runs out. Input is bounded where it is read, so no
// caller has a failure to handle. Release with free(). A large block asks for huge pages, since
// going through it would otherwise spend much of its time on page tables.
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define NEW(Type, count) ((Type *)memory_zeroed((count), sizeof(Type)))

__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t item_size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t item_size);

#define CACHE_LINE 64

// Starts on a cache line, and is not zeroed.
__attribute__((returns_nonnull)) void *memory_aligned(size_t size);
