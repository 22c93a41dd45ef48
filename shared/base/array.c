#include "base/array.h"

#include "base/memory.h"

void *array_reserve(void *items, uint32_t *capacity, uint32_t wanted, size_t item_size) {
    if (items != NULL && wanted <= *capacity) {
        return items;
    }
    const uint32_t doubled = *capacity > UINT32_MAX / 2 ? UINT32_MAX : *capacity * 2;
    *capacity = wanted > doubled ? wanted : doubled;
    return memory_resize(items, *capacity, item_size);
}

uint32_t array_place_of(const uint32_t *keys, uint32_t count, size_t item_size, uint32_t key) {
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (*(const uint32_t *)((const char *)keys + middle * item_size) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
