// A queue that gives the lowest key first, and of equal keys the lowest item.
#pragma once

#include "base/array.h"

typedef struct {
    double key;
    uint32_t item;
} HeapEntry;

// A zeroed heap is empty. Its first entry is the lowest.
typedef ARRAY(HeapEntry) Heap;

void heap_push(Heap *heap, HeapEntry entry);

// It must not be empty.
HeapEntry heap_pop(Heap *heap);
