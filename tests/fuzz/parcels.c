// The target for a parcel of land, as a server or a world file gives it. It is fed uncompressed, so
// that changes reach its fields.
#include "fuzz/targets.h"
#include "land/parcel.h"

#include <zstd.h>

#define PLAIN_BYTES_MAX (1U << 16)

bool fuzz_parcel(const uint8_t *bytes, uint32_t size) {
    const size_t room = ZSTD_compressBound(size);
    uint8_t *packed = NEW(uint8_t, room);
    const size_t packed_size = ZSTD_compress(packed, room, bytes, size, 1);
    Parcel parcel;
    const bool sound = parcel_unpack(&parcel, packed, (uint32_t)packed_size, &(Error){0});
    parcel_feature_at(&parcel, bounds_centre(parcel_bounds(parcel.key)));
    parcel_free(&parcel);
    free(packed);
    return sound;
}

void sow_parcels(FuzzInputs *seeds) {
    static const Vec2 corners[] = {{10, 10}, {400, 20}, {300, 500}};
    Parcel parcel = {0};
    for (FeatureKind kind = 0; kind < FEATURE_KIND_COUNT; kind++) {
        ARRAY_PUSH(&parcel.features,
                   (Feature){kind, .size_m = 6, .outline = outline_of_ring(corners, 3)});
    }
    Street street = {1, RANK_MAIN, .width_m = 7, .line = outline_of_ring(corners, 3)};
    ARRAY_PUSH(&street.junctions, 1);
    ARRAY_PUSH(&parcel.streets, street);
    for (int32_t i = 0; i < PARCEL_POSTS * PARCEL_POSTS; i++) {
        ARRAY_PUSH(&parcel.heights, i);
    }
    Bytes packed = parcel_pack(&parcel);
    Bytes seed = {0};
    ARRAY_RESERVE(&seed, PLAIN_BYTES_MAX);
    seed.count = (uint32_t)ZSTD_decompress(seed.items, seed.capacity, packed.items, packed.count);
    ARRAY_PUSH(seeds, seed);
    ARRAY_FREE(&packed);
    parcel_free(&parcel);
}
