// SRTM's tiles: one degree square, as rows of big-endian 16-bit metres from the north-west. Only
// the name says where it is, and only the size how fine.
#include "load/elevation/dem.h"

#include <ctype.h>
#include <unistd.h>
#include <zlib.h>

#define SIDE_MAX 10801U // a third of a second of arc
#define BYTES_MAX (2 * SIDE_MAX * SIDE_MAX)

static bool read_degrees(const char *text, const char *signs, uint32_t digits, double *degrees) {
    const int letter = toupper((uint8_t)text[0]);
    if ((letter != signs[0] && letter != signs[1]) || strspn(text + 1, "0123456789") != digits) {
        return false;
    }
    *degrees = 0;
    for (uint32_t i = 1; i <= digits; i++) {
        *degrees = *degrees * 10 + (text[i] - '0');
    }
    *degrees *= letter == signs[0] ? 1 : -1;
    return true;
}

// The south-west corner, as in "N47E011.SRTMGL1.hgt".
static bool find_corner(const char *name, Vec2 *corner) {
    for (; *name != '\0'; name++) {
        if (read_degrees(name, "NS", 2, &corner->y) &&
            read_degrees(name + 3, "EW", 3, &corner->x)) {
            return true;
        }
    }
    return false;
}

// zlib passes a file through if it is not compressed.
static bool read_bytes(FILE *file, Bytes *bytes, Error *error) {
    gzFile stream = gzdopen(dup(fileno(file)), "rb");
    int got = stream != NULL ? 1 : -1;
    while (got > 0 && bytes->count <= BYTES_MAX) {
        ARRAY_RESERVE(bytes, bytes->count + MEBIBYTE);
        got = gzread(stream, bytes->items + bytes->count, MEBIBYTE);
        bytes->count += (uint32_t)MAXIMUM(got, 0);
    }
    return (gzclose(stream) == Z_OK && got >= 0) ||
           FAIL(error, "damaged_file", "it is damaged, or cut short");
}

static void place(Dem *dem, Vec2 corner, uint32_t side) {
    *dem = (Dem){.origin = {corner.x, corner.y + 1},
                 .east = {side - 1, 0},
                 .north = {0, 1.0 - side},
                 .width = side,
                 .height = side};
}

static bool read_tile(Dem *dem, const Bytes *bytes, Vec2 corner, const Territory *territory,
                      Error *error) {
    const uint32_t side = (uint32_t)sqrt(bytes->count / 2.0);
    if (side < 2 || side > SIDE_MAX || 2 * side * side != bytes->count) {
        return FAIL(error, "damaged_file",
                    "its %u bytes are no square of heights, so it may be cut short: an SRTM tile "
                    "has 2884802 or 25934402",
                    bytes->count);
    }
    place(dem, corner, side);
    const bool is_wanted = dem_frame(dem, territory);
    for (uint32_t i = 0; is_wanted && i < side * side; i++) {
        const uint8_t *pair = bytes->items + (size_t)2 * i;
        dem_put(dem, i % side, i / side, (int16_t)(pair[0] << 8 | pair[1]));
    }
    dem->credit = text_copy("SRTM");
    return true;
}

bool dem_read_hgt(Dem *dem, FILE *file, const char *name, const Territory *territory,
                  Error *error) {
    Vec2 corner;
    if (!find_corner(name, &corner)) {
        return FAIL(error, "wrong_file",
                    "it is no GeoTIFF, and an SRTM tile must keep the name that says where it is, "
                    "such as N47E011.hgt; `gdal_translate FILE new.tif` converts other forms");
    }
    // A folder may hold a continent's, so first see whether this one is needed at all.
    place(dem, corner, 121);
    if (!dem_frame(dem, territory)) {
        return true;
    }
    dem_free(dem);
    *dem = (Dem){0};
    Bytes bytes = {0};
    const bool ok =
        read_bytes(file, &bytes, error) && read_tile(dem, &bytes, corner, territory, error);
    ARRAY_FREE(&bytes);
    return ok;
}
