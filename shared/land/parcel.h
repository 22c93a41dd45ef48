// One square of baked land: the heights of its posts before the railway was cut into them, and at
// the finest level what the map has there. PROTOCOL.md gives its packed form.
#pragma once

#include "land/feature.h"
#include "land/lattice.h"

#define PARCEL_POSTS 64 // along a side; those on its north and east edges are its neighbours'
#define PARCEL_STEPS_PER_M 20.0 // of a height

// Owns its arrays.
typedef struct {
    ParcelKey key;
    ARRAY(int32_t) heights; // in steps, in rows from the south-west; or none
    Features features;      // those that lie lowest first
    Streets streets;        // each whole
} Parcel;

// The caller frees the bytes. There are none if the parcel holds too much.
Bytes parcel_pack(const Parcel *parcel);

// Safe on any input. The parcel is left empty on error.
bool parcel_unpack(Parcel *parcel, const uint8_t *packed, uint32_t size, Error *error);
void parcel_free(Parcel *parcel);

// It takes the feature over, and lays it on those of its kind. Areas of land count as one kind.
void parcel_add_feature(Parcel *parcel, Feature feature);

// What lies uppermost at a point, or NULL.
const Feature *parcel_feature_at(const Parcel *parcel, Vec2 point);

static inline double parcel_side_m(Level level) {
    return PARCEL_POSTS * level_cell_m(level);
}

static inline ParcelKey parcel_key_at(Level level, Vec2 point) {
    const Post corner = post_before(point, parcel_side_m(level));
    return (ParcelKey){level, corner.x, corner.y};
}

static inline Bounds parcel_bounds(ParcelKey key) {
    const double side_m = parcel_side_m(key.level);
    return (Bounds){post_point((Post){key.x, key.y}, side_m),
                    post_point((Post){key.x + 1, key.y + 1}, side_m)};
}
