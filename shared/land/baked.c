#include "land/baked.h"

const Parcel *baked_parcel(Baked *baked, ParcelKey key) {
    Parcel **slot =
        &baked->slots[key.level][(uint32_t)key.y % BAKED_SLOTS][(uint32_t)key.x % BAKED_SLOTS];
    if (*slot != NULL && parcel_key_order(*slot, &key) == 0) {
        return *slot;
    }
    AtlasEntry *entry = atlas_find(baked->atlas, key);
    if (entry == NULL) {
        return NULL;
    }
    if (entry->packed == NULL) {
        atlas_want(baked->atlas, entry);
        baked->misses++;
        return NULL;
    }
    *slot = *slot != NULL ? *slot : NEW(Parcel, 1);
    parcel_free(*slot);
    parcel_unpack(*slot, entry->packed, entry->size, &(Error){0}); // a damaged one is bare ground
    (*slot)->key = key;
    return *slot;
}

static bool post_height_m(Baked *baked, Level level, Post post, double *height_m) {
    const Parcel *parcel =
        baked_parcel(baked, parcel_key_at(level, post_point(post, level_cell_m(level))));
    if (parcel == NULL || parcel->heights.count == 0) {
        return false;
    }
    const uint32_t index =
        (uint32_t)post.y % PARCEL_POSTS * PARCEL_POSTS + (uint32_t)post.x % PARCEL_POSTS;
    *height_m = parcel->heights.items[index] / PARCEL_STEPS_PER_M;
    return true;
}

// Bilinear.
static bool level_height_m(Baked *baked, Level level, Vec2 point, double *height_m) {
    const double cell_m = level_cell_m(level);
    *height_m = 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        const Post post = post_corner(post_before(point, cell_m), corner);
        const double weight =
            (1 - fabs(point.x / cell_m - post.x)) * (1 - fabs(point.y / cell_m - post.y));
        double there_m = 0;
        if (weight > 0 && !post_height_m(baked, level, post, &there_m)) {
            return false;
        }
        *height_m += weight * there_m;
    }
    return true;
}

bool baked_height_m(Baked *baked, Level level, Vec2 point, double *height_m) {
    while (level < LEVEL_COUNT && !level_height_m(baked, level, point, height_m)) {
        level++;
    }
    return level < LEVEL_COUNT;
}

void baked_free(Baked *baked) {
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < BAKED_SLOTS * BAKED_SLOTS; i++) {
            Parcel *parcel = baked->slots[level][i / BAKED_SLOTS][i % BAKED_SLOTS];
            if (parcel != NULL) {
                parcel_free(parcel);
                free(parcel);
            }
        }
    }
}
