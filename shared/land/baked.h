// Land as an atlas has it. A few parcels are kept unpacked.
#pragma once

#include "land/parcel.h"

#define BAKED_SLOTS 16 // along a side; parcels that lie so many apart share one

// Begin with only the atlas set, which it borrows, and which may be NULL.
typedef struct {
    Atlas *atlas;
    uint64_t misses; // how often a parcel was needed that has not come
    Parcel *slots[LEVEL_COUNT][BAKED_SLOTS][BAKED_SLOTS];
} Baked;

// NULL where the atlas has none. One that has not come is NULL too, and is marked as wanted. It
// lasts until another is asked for that shares its slot.
const Parcel *baked_parcel(Baked *baked, ParcelKey key);

// From the finest parcels that have it, of this level or a coarser one. False where none does.
bool baked_height_m(Baked *baked, Level level, Vec2 point, double *height_m);

void baked_free(Baked *baked);
