#include "base/memory.h"

#include "base/error.h"

#include <stdint.h>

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
