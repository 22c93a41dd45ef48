#include "base/heap.h"

#include <stdbool.h>

static bool comes_first(HeapEntry a, HeapEntry b) {
    return a.key != b.key ? a.key < b.key : a.item < b.item;
}

void heap_push(Heap *heap, HeapEntry entry) {
    ARRAY_PUSH(heap, entry);
    HeapEntry *entries = heap->items;
    uint32_t hole = heap->count - 1;
    for (; hole > 0 && comes_first(entry, entries[(hole - 1) / 2]); hole = (hole - 1) / 2) {
        entries[hole] = entries[(hole - 1) / 2];
    }
    entries[hole] = entry;
}

HeapEntry heap_pop(Heap *heap) {
    HeapEntry *entries = heap->items;
    const HeapEntry first = entries[0];
    const uint32_t count = --heap->count;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        child += child + 1 < count && comes_first(entries[child + 1], entries[child]);
        if (!comes_first(entries[child], entries[count])) {
            break;
        }
        entries[hole] = entries[child];
    }
    entries[hole] = entries[count];
    return first;
}
