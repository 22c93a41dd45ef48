// Numbers are written as differences, most of which take one byte, and then compressed.
#include "land/parcel.h"

#include "base/archive.h"

#include <zstd.h>

#define VERSION 1 // changes only when a field changes its meaning
#define PLAIN_BYTES_MAX (8U << 20)
#define COMPRESSION_LEVEL 9
#define POINT_STEPS_PER_M 10.0
#define POINT_STEPS_MAX 1000000  // from the parcel's corner
#define HEIGHT_STEPS_MAX 1000000 // 50 km

// A number as its difference from what was expected.
static void difference_archive(Archive *archive, int32_t *value, int32_t expected, int32_t most) {
    int32_t difference = CLAMP(*value, -most, most) - expected;
    archive_i32(archive, &difference);
    const int64_t sum = (int64_t)expected + difference;
    archive_check(archive, sum >= -most && sum <= most, "a number is out of range");
    *value = (int32_t)CLAMP(sum, -most, most);
}

// Each is expected on the plane through the three posts to its south and west.
static void heights_archive(Archive *archive, Parcel *parcel) {
    ARCHIVE_ARRAY(archive, &parcel->heights);
    archive_check(
        archive, parcel->heights.count == 0 || parcel->heights.count == PARCEL_POSTS * PARCEL_POSTS,
        "it has the wrong number of heights");
    for (uint32_t i = 0; i < parcel->heights.count && archive_is_sound(archive); i++) {
        int32_t *height = &parcel->heights.items[i];
        const bool has_west = i % PARCEL_POSTS > 0;
        const bool has_south = i >= PARCEL_POSTS;
        const int32_t expected = (has_west ? height[-1] : 0) +
                                 (has_south ? height[-PARCEL_POSTS] : 0) -
                                 (has_west && has_south ? height[-PARCEL_POSTS - 1] : 0);
        difference_archive(archive, height, expected, HEIGHT_STEPS_MAX);
    }
}

// `pen` is the last point's, in steps from `origin_m`. The origin has no part in the rounding, so
// a point is the same in every parcel that has it.
static void coordinate_archive(Archive *archive, double *value_m, double origin_m, int32_t *pen) {
    const double origin = origin_m * POINT_STEPS_PER_M;
    const double whole = round(*value_m * POINT_STEPS_PER_M) - origin;
    int32_t steps = (int32_t)CLAMP(whole, -POINT_STEPS_MAX, POINT_STEPS_MAX);
    difference_archive(archive, &steps, *pen, POINT_STEPS_MAX);
    *pen = steps;
    if (archive_is_reading(archive)) {
        *value_m = (origin + steps) / POINT_STEPS_PER_M;
    }
}

static void outline_archive(Archive *archive, Outline *outline, uint32_t least_points, Vec2 origin,
                            Post *pen) {
    ARCHIVE_ARRAY(archive, &outline->points);
    ARRAY_EACH (Vec2, point, &outline->points) {
        coordinate_archive(archive, &point->x, origin.x, &pen->x);
        coordinate_archive(archive, &point->y, origin.y, &pen->y);
    }
    ARCHIVE_ARRAY(archive, &outline->ends);
    uint64_t first = 0;
    ARRAY_EACH (uint32_t, end, &outline->ends) {
        archive_u32(archive, end);
        archive_check(archive, *end >= first + least_points,
                      "a part of an outline has too few points");
        first = *end;
    }
    archive_check(archive, first > 0 && first == outline->points.count,
                  "an outline's parts do not match its points");
}

static void size_archive(Archive *archive, double *size_m) {
    uint32_t size = (uint32_t)round(*size_m * POINT_STEPS_PER_M);
    ARCHIVE_ENUM(archive, &size, (uint32_t)(FEATURE_SIZE_MAX_M * POINT_STEPS_PER_M) + 1);
    if (archive_is_reading(archive)) {
        *size_m = size / POINT_STEPS_PER_M;
    }
}

static void feature_archive(Archive *archive, Feature *feature, Vec2 origin, Post *pen) {
    archive_begin(archive);
    ARCHIVE_ENUM(archive, &feature->kind, FEATURE_KIND_COUNT);
    ARCHIVE_ENUM(archive, &feature->roof, ROOF_COUNT);
    size_archive(archive, &feature->size_m);
    outline_archive(archive, &feature->outline, feature_is_line(feature->kind) ? 2 : 3, origin,
                    pen);
    archive_end(archive);
    if (archive_is_reading(archive)) {
        feature_measure(feature);
    }
}

static void street_archive(Archive *archive, Street *street, Vec2 origin, Post *pen) {
    archive_begin(archive);
    archive_u32(archive, &street->id);
    ARCHIVE_ENUM(archive, &street->rank, RANK_COUNT);
    archive_bool(archive, &street->is_one_way);
    ARCHIVE_ENUM(archive, &street->turn, TURN_COUNT);
    size_archive(archive, &street->width_m);
    outline_archive(archive, &street->line, 2, origin, pen);
    ARCHIVE_ARRAY(archive, &street->junctions);
    ARRAY_EACH (uint32_t, point, &street->junctions) {
        ARCHIVE_ENUM(archive, point, street->line.points.count);
    }
    archive_end(archive);
}

static void parcel_archive(Archive *archive, Parcel *parcel) {
    uint32_t version = VERSION;
    archive_begin(archive);
    archive_u32(archive, &version);
    archive_check(archive, version == VERSION, "it is of version %u, and this program reads %d",
                  version, VERSION);
    ARCHIVE_ENUM(archive, &parcel->key.level, LEVEL_COUNT);
    difference_archive(archive, &parcel->key.x, 0, PARCEL_INDEX_MAX);
    difference_archive(archive, &parcel->key.y, 0, PARCEL_INDEX_MAX);
    heights_archive(archive, parcel);
    Post pen = {0, 0};
    ARCHIVE_ARRAY(archive, &parcel->features);
    ARRAY_EACH (Feature, feature, &parcel->features) {
        feature_archive(archive, feature, parcel_bounds(parcel->key).low, &pen);
    }
    ARCHIVE_ARRAY(archive, &parcel->streets);
    ARRAY_EACH (Street, street, &parcel->streets) {
        street_archive(archive, street, parcel_bounds(parcel->key).low, &pen);
    }
    archive_end(archive);
}

Bytes parcel_pack(const Parcel *parcel) {
    Reel plain = {0};
    Archive *writer = archive_writer(&plain);
    parcel_archive(writer, (Parcel *)parcel);
    archive_close(writer, &(Error){0});
    Bytes packed = {0};
    ARRAY_RESERVE(&packed, (uint32_t)ZSTD_compressBound(plain.count));
    const size_t size =
        ZSTD_compress(packed.items, packed.capacity, plain.items, plain.count, COMPRESSION_LEVEL);
    REQUIRE(!ZSTD_isError(size), "out of memory");
    packed.count = plain.count <= PLAIN_BYTES_MAX && size <= PARCEL_BYTES_MAX ? (uint32_t)size : 0;
    ARRAY_FREE(&plain);
    return packed;
}

static bool read_plain(Parcel *parcel, const Reel *plain, Error *error) {
    Archive *reader = archive_reader(plain, true);
    parcel_archive(reader, parcel);
    Error cause;
    return archive_close(reader, &cause) ||
           FAIL(error, "damaged_land", "a parcel of land is damaged: %s", cause.message);
}

bool parcel_unpack(Parcel *parcel, const uint8_t *packed, uint32_t size, Error *error) {
    *parcel = (Parcel){0};
    const uint64_t claimed_size = ZSTD_getFrameContentSize(packed, size);
    Reel plain = {0};
    if (claimed_size <= PLAIN_BYTES_MAX) {
        ARRAY_RESERVE(&plain, (uint32_t)claimed_size + 1);
        plain.count = (uint32_t)claimed_size;
    }
    const bool sound =
        plain.count > 0 && ZSTD_decompress(plain.items, plain.count, packed, size) == plain.count
            ? read_plain(parcel, &plain, error)
            : FAIL(error, "damaged_land", "a parcel of land is damaged: it does not unpack");
    ARRAY_FREE(&plain);
    if (!sound) {
        parcel_free(parcel);
    }
    return sound;
}

void parcel_free(Parcel *parcel) {
    ARRAY_FREE(&parcel->heights);
    features_free(&parcel->features);
    streets_free(&parcel->streets);
}

void parcel_add_feature(Parcel *parcel, Feature feature) {
    uint32_t place = parcel->features.count;
    while (place > 0 &&
           parcel->features.items[place - 1].kind > MAXIMUM(feature.kind, FEATURE_PAVING)) {
        place--;
    }
    ARRAY_INSERT(&parcel->features, place, feature);
}

const Feature *parcel_feature_at(const Parcel *parcel, Vec2 point) {
    for (uint32_t i = parcel->features.count; i > 0; i--) {
        if (feature_covers(&parcel->features.items[i - 1], point)) {
            return &parcel->features.items[i - 1];
        }
    }
    return NULL;
}
