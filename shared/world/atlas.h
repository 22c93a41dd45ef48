// Land that was baked from a map and from heights, as packed squares called parcels. A world's
// encoding only lists them. A server has them all, and a client fetches those that it looks at.
#pragma once

#include "base/grid.h"

#define PARCEL_BYTES_MAX (4U << 20)
#define PARCEL_INDEX_MAX 1000000 // east or west, north or south

// How finely the ground is known. The numbers are the protocol's.
typedef enum {
    LEVEL_FINE, // what people stand on
    LEVEL_COARSE,
    LEVEL_DISTANT,
    LEVEL_COUNT,
} Level;

// Counted east and north from the origin, in parcels of its level.
typedef struct {
    Level level;
    int32_t x, y;
} ParcelKey;

typedef struct {
    ParcelKey key;
    uint32_t size;
    uint64_t digest;
    uint8_t *packed; // NULL while it has not come
    bool is_wanted;
} AtlasEntry;

// One that has all its parcels never changes, so worlds and threads may share it.
typedef struct {
    ARRAY(AtlasEntry) entries; // by key
    Indices wanted;            // entries that were missed, in that order
    _Atomic uint32_t users;
} Atlas;

// Each of the first two needs a release. The last two take NULL.
Atlas *atlas_create(void);
Atlas *atlas_share(Atlas *atlas);
void atlas_release(Atlas *atlas);

// These add an entry: one without its bytes, or one with a copy of them. They are false unless the
// key comes after every other.
bool atlas_list(Atlas *atlas, ParcelKey key, uint32_t size, uint64_t digest);
bool atlas_add(Atlas *atlas, ParcelKey key, const Bytes *packed);

// Gives an entry a copy of its bytes. False if they do not match its digest.
bool atlas_fill(AtlasEntry *entry, const Bytes *packed);

// NULL where there is none, as everywhere in a NULL atlas.
AtlasEntry *atlas_find(const Atlas *atlas, ParcelKey key);

void atlas_want(Atlas *atlas, AtlasEntry *entry);
void atlas_forget_wants(Atlas *atlas);

// Makes it list what the other lists, which may be NULL. It keeps the bytes that still apply.
void atlas_follow(Atlas *atlas, const Atlas *other);

// By level, then from south to north, then from west to east. It serves qsort and bsearch, also for
// a struct that begins with a key.
int parcel_key_order(const void *left, const void *right);
