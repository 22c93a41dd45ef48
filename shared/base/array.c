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
