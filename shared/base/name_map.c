#include "base/name_map.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

// The entry that holds the name, or the free one where it belongs.
static NameEntry *probe(const NameMap *map, const char *name) {
    uint32_t slot = (uint32_t)hash_text(0, name) & (map->capacity - 1);
    while (map->entries[slot].name != NULL && strcmp(map->entries[slot].name, name) != 0) {
        slot = (slot + 1) & (map->capacity - 1);
    }
    return &map->entries[slot];
}

static void grow(NameMap *map) {
    const NameMap old = *map;
    map->capacity = old.capacity > 0 ? old.capacity * 2 : 16;
    map->entries = NEW(NameEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].name != NULL) {
            *probe(map, old.entries[i].name) = old.entries[i];
        }
    }
    free(old.entries);
}

bool name_map_add(NameMap *map, const char *name, uint32_t value) {
    if (map->count >= map->capacity / 2) {
        grow(map);
    }
    NameEntry *entry = probe(map, name);
    if (entry->name != NULL) {
        return false;
    }
    *entry = (NameEntry){text_copy(name), value};
    map->count++;
    return true;
}

uint32_t name_map_find(const NameMap *map, const char *name) {
    return map->count > 0 ? probe(map, name)->value : 0;
}

void name_map_remove(NameMap *map, const char *name) {
    if (name_map_find(map, name) == 0) {
        return;
    }
    NameEntry *entry = probe(map, name);
    free(entry->name);
    *entry = (NameEntry){0};
    map->count--;
    // The entries after the hole may have probed past it, so each is placed again.
    uint32_t slot = (uint32_t)(entry - map->entries + 1) & (map->capacity - 1);
    for (; map->entries[slot].name != NULL; slot = (slot + 1) & (map->capacity - 1)) {
        const NameEntry moved = map->entries[slot];
        map->entries[slot] = (NameEntry){0};
        *probe(map, moved.name) = moved;
    }
}

void name_map_free(NameMap *map) {
    for (uint32_t i = 0; i < map->capacity; i++) {
        free(map->entries[i].name);
    }
    free(map->entries);
    *map = (NameMap){0};
}
