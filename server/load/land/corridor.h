// The parcels that lie near a railway.
#pragma once

#include "land/parcel.h"
#include "track/track.h"

typedef ARRAY(ParcelKey) Corridor; // in order

// Every parcel of a level that has a point within reach of track, and a few more. The caller frees
// it.
Corridor corridor_make(const Track *track, Level level, double reach_m);

bool corridor_has(const Corridor *corridor, ParcelKey key);

// The index of the first parcel that does not come before a key.
uint32_t corridor_place(const Corridor *corridor, ParcelKey key);
