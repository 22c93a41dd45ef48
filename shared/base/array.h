// Growable arrays of any type. A zeroed array is empty. The macros take a pointer to the array and
// may evaluate it more than once. Growing moves the items.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(fixed_array) ((uint32_t)(sizeof(fixed_array) / sizeof((fixed_array)[0])))

#define SWAP(a, b)                          \
    do {                                    \
        const __typeof__(a) swapped_ = (a); \
        (a) = (b);                          \
        (b) = swapped_;                     \
    } while (0)

#define ARRAY(Type)        \
    struct {               \
        Type *items;       \
        uint32_t count;    \
        uint32_t capacity; \
    }

#define ARRAY_RESERVE(array, wanted) \
    ((array)->items =                \
         array_reserve((array)->items, &(array)->capacity, (wanted), sizeof *(array)->items))

#define ARRAY_PUSH(array, ...)                          \
    do {                                                \
        ARRAY_RESERVE(array, (array)->count + 1);       \
        (array)->items[(array)->count] = (__VA_ARGS__); \
        (array)->count++;                               \
    } while (0)

#define ARRAY_APPEND(array, source, source_count)                                               \
    do {                                                                                        \
        const uint32_t added_ = (source_count);                                                 \
        if (added_ > 0) {                                                                       \
            ARRAY_RESERVE(array, (array)->count + added_);                                      \
            memcpy((array)->items + (array)->count, (source), added_ * sizeof *(array)->items); \
            (array)->count += added_;                                                           \
        }                                                                                       \
    } while (0)

#define ARRAY_INSERT(array, index, ...)                                 \
    do {                                                                \
        ARRAY_RESERVE(array, (array)->count + 1);                       \
        memmove((array)->items + (index) + 1, (array)->items + (index), \
                ((array)->count - (index)) * sizeof *(array)->items);   \
        (array)->items[index] = (__VA_ARGS__);                          \
        (array)->count++;                                               \
    } while (0)

// Keeps the order of the rest.
#define ARRAY_REMOVE(array, index, removed)                                     \
    do {                                                                        \
        (array)->count -= (removed);                                            \
        memmove((array)->items + (index), (array)->items + (index) + (removed), \
                ((array)->count - (index)) * sizeof *(array)->items);           \
    } while (0)

#define ARRAY_LAST(array) ((array)->items[(array)->count - 1])

// qsort is not stable: `compare` must break every tie, or results differ between systems.
#define ARRAY_SORT(array, compare)                                                    \
    do {                                                                              \
        if ((array)->count > 1) {                                                     \
            qsort((array)->items, (array)->count, sizeof *(array)->items, (compare)); \
        }                                                                             \
    } while (0)

// In an array that is in order of an id, the index at which the item with this one is or belongs.
#define ARRAY_PLACE_OF(array, id_member, id)                                            \
    ((array)->count == 0 ? 0                                                            \
                         : array_place_of(&(array)->items->id_member.n, (array)->count, \
                                          sizeof *(array)->items, (id).n))

#define ARRAY_FREE(array)                    \
    do {                                     \
        free((array)->items);                \
        memset((array), 0, sizeof *(array)); \
    } while (0)

// Visits each item through a pointer. The array must not grow meanwhile.
#define ARRAY_EACH(Type, item, array)                                                          \
    for (Type *item = (array)->items; item != NULL && item != (array)->items + (array)->count; \
         item++)

typedef ARRAY(uint8_t) Bytes;

__attribute__((returns_nonnull)) void *array_reserve(void *items, uint32_t *capacity,
                                                     uint32_t wanted, size_t item_size);

// `keys` is the key of the first item.
uint32_t array_place_of(const uint32_t *keys, uint32_t count, size_t item_size, uint32_t key);
