#include "world/atlas.h"

#include "base/base.h"

Atlas *atlas_create(void) {
    return atlas_share(NEW(Atlas, 1));
}

Atlas *atlas_share(Atlas *atlas) {
    if (atlas != NULL) {
        atlas->users++;
    }
    return atlas;
}

static void free_entries(Atlas *atlas) {
    ARRAY_EACH (AtlasEntry, entry, &atlas->entries) {
        free(entry->packed);
    }
    ARRAY_FREE(&atlas->entries);
    ARRAY_FREE(&atlas->wanted);
}

void atlas_release(Atlas *atlas) {
    if (atlas != NULL && --atlas->users == 0) {
        free_entries(atlas);
        free(atlas);
    }
}

int parcel_key_order(const void *left, const void *right) {
    const ParcelKey *a = left;
    const ParcelKey *b = right;
    if (a->level != b->level) {
        return COMPARE(a->level, b->level);
    }
    return a->y != b->y ? COMPARE(a->y, b->y) : COMPARE(a->x, b->x);
}

bool atlas_list(Atlas *atlas, ParcelKey key, uint32_t size, uint64_t digest) {
    if (atlas->entries.count > 0 && parcel_key_order(&key, &ARRAY_LAST(&atlas->entries)) <= 0) {
        return false;
    }
    ARRAY_PUSH(&atlas->entries, (AtlasEntry){.key = key, .size = size, .digest = digest});
    return true;
}

bool atlas_add(Atlas *atlas, ParcelKey key, const Bytes *packed) {
    return atlas_list(atlas, key, packed->count, hash_bytes(0, packed->items, packed->count)) &&
           atlas_fill(&ARRAY_LAST(&atlas->entries), packed);
}

bool atlas_fill(AtlasEntry *entry, const Bytes *packed) {
    if (packed->count == 0 || packed->count != entry->size ||
        hash_bytes(0, packed->items, packed->count) != entry->digest) {
        return false;
    }
    entry->packed = memory_resize(entry->packed, packed->count, 1);
    memcpy(entry->packed, packed->items, packed->count);
    return true;
}

AtlasEntry *atlas_find(const Atlas *atlas, ParcelKey key) {
    if (atlas == NULL || atlas->entries.count == 0) {
        return NULL;
    }
    return bsearch(&key, atlas->entries.items, atlas->entries.count, sizeof(AtlasEntry),
                   parcel_key_order);
}

void atlas_want(Atlas *atlas, AtlasEntry *entry) {
    if (!entry->is_wanted) {
        entry->is_wanted = true;
        ARRAY_PUSH(&atlas->wanted, (uint32_t)(entry - atlas->entries.items));
    }
}

void atlas_forget_wants(Atlas *atlas) {
    ARRAY_EACH (const uint32_t, index, &atlas->wanted) {
        atlas->entries.items[*index].is_wanted = false;
    }
    atlas->wanted.count = 0;
}

void atlas_follow(Atlas *atlas, const Atlas *other) {
    Atlas old = {.entries = atlas->entries, .wanted = atlas->wanted};
    memset(&atlas->entries, 0, sizeof atlas->entries);
    atlas->wanted = (Indices){0};
    for (uint32_t i = 0; other != NULL && i < other->entries.count; i++) {
        const AtlasEntry *listed = &other->entries.items[i];
        AtlasEntry *had = atlas_find(&old, listed->key);
        atlas_list(atlas, listed->key, listed->size, listed->digest);
        if (had != NULL && had->digest == listed->digest && had->size == listed->size) {
            ARRAY_LAST(&atlas->entries).packed = had->packed;
            had->packed = NULL;
        }
    }
    free_entries(&old);
}
