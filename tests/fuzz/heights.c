// The target for heights. An input is a GeoTIFF, an SRTM tile, or a zip or a gzip of one.
#include "fuzz/fixtures.h"
#include "fuzz/targets.h"
#include "load/elevation/elevation.h"
#include "load/osm/projection.h"
#include "system/files.h"

#include <geotiff.h>
#include <geovalues.h>
#include <xtiffio.h>

#define SIDE 16 // of a seed, in pixels

static const Coordinate centre = {75000000, 505000000};

bool fuzz_heights(const uint8_t *bytes, uint32_t size) {
    char *folder = scratch_create();
    char *path = scratch_write(folder, "N50E007.hgt", bytes, size);
    const Projection projection = projection_at(centre);
    Elevation *elevation = elevation_open(&(FileList){{path}, 1}, &projection,
                                          (Bounds){{-500, -500}, {500, 500}}, &(Error){0});
    bool has_heights = false;
    for (int32_t i = -5; elevation != NULL && i <= 5; i++) {
        const double height_m = elevation_measured_m(elevation, (Vec2){i * 1500, i * 300});
        REQUIRE(!(fabs(height_m) > 2e4), "a height is absurd");
        has_heights |= !isnan(height_m);
    }
    if (has_heights) {
        REQUIRE(isfinite(elevation_height_m(elevation, (Vec2){-700, 2000})), "a gap is not filled");
    } else if (elevation != NULL) {
        elevation_explain_miss(elevation, &(Error){0});
    }
    elevation_free(elevation);
    free(path);
    scratch_remove(folder);
    return has_heights;
}

// Whole numbers in degrees and in strips, or floats in UTM and in a compressed tile.
static void write_geotiff(const char *path, bool is_projected) {
    TIFF *tiff = XTIFFOpen(path, "w");
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, SIDE);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, SIDE);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, is_projected ? 32 : 16);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, is_projected ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_INT);
    TIFFSetField(tiff, TIFFTAG_COPYRIGHT, "nobody");
    const double pixel = is_projected ? 1000 : 0.01;
    const Vec2 corner = is_projected ? (Vec2){386000, 5603000} : (Vec2){7.42, 50.58};
    TIFFSetField(tiff, TIFFTAG_GEOPIXELSCALE, 3, (double[]){pixel, pixel, 0});
    TIFFSetField(tiff, TIFFTAG_GEOTIEPOINTS, 6, (double[]){0, 0, 0, corner.x, corner.y, 0});
    GTIF *keys = GTIFNew(tiff);
    GTIFKeySet(keys, GTModelTypeGeoKey, TYPE_SHORT, 1,
               is_projected ? ModelTypeProjected : ModelTypeGeographic);
    GTIFKeySet(keys, is_projected ? ProjectedCSTypeGeoKey : GeographicTypeGeoKey, TYPE_SHORT, 1,
               is_projected ? PCS_WGS84_UTM_zone_32N : GCS_WGS_84);
    GTIFWriteKeys(keys);
    GTIFFree(keys);
    if (is_projected) {
        float heights_m[SIDE * SIDE] = {1, 2, 3};
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, SIDE);
        TIFFSetField(tiff, TIFFTAG_TILELENGTH, SIDE);
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
        TIFFWriteEncodedTile(tiff, 0, heights_m, sizeof heights_m);
    } else {
        int16_t heights_m[SIDE * SIDE] = {1, 2, 3};
        TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, SIDE);
        TIFFWriteEncodedStrip(tiff, 0, heights_m, sizeof heights_m);
    }
    XTIFFClose(tiff);
}

void sow_heights(FuzzInputs *seeds) {
    static const uint8_t tile[2 * SIDE * SIDE] = {1, 2, 0x80, 0};
    Bytes seed = {0};
    ARRAY_APPEND(&seed, tile, sizeof tile);
    ARRAY_PUSH(seeds, seed);
    char *folder = scratch_create();
    char *path = text_format("%s/seed.tif", folder);
    for (uint32_t is_projected = 0; is_projected < 2; is_projected++) {
        write_geotiff(path, is_projected);
        seed = (Bytes){0};
        REQUIRE(small_file_read(path, MEBIBYTE, &seed, &(Error){0}), "a seed cannot be written");
        ARRAY_PUSH(seeds, seed);
    }
    free(path);
    scratch_remove(folder);
}
