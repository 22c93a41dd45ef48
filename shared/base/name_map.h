// A map from names to non-zero numbers, such as an id's `n`. A zeroed map is empty. The map keeps
// its own copy of each name.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char *name;
    uint32_t value;
} NameEntry;

typedef struct {
    NameEntry *entries;
    uint32_t count;
    uint32_t capacity;
} NameMap;

// False, with nothing changed, when the name is there already.
bool name_map_add(NameMap *map, const char *name, uint32_t value);

// 0 when the name is not there.
uint32_t name_map_find(const NameMap *map, const char *name);

void name_map_remove(NameMap *map, const char *name);
void name_map_free(NameMap *map);
