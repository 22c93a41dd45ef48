// GeoTIFF: libtiff reads the pixels, libgeotiff says where they are, and PROJ gets there.
#include "load/elevation/dem.h"

#include <geo_normalize.h>
#include <geotiff.h>
#include <geovalues.h>
#include <xtiffio.h>

#define METRES_PER_FOOT 0.3048
#define BLOCK_BYTES_MAX (1024 * MEBIBYTE)

// How a file's numbers become metres.
typedef struct {
    uint16_t format;
    uint16_t bits;
    uint16_t step; // from one pixel's first sample to the next's
    double void_value;
    double scale;
    double offset_m;
} Samples;

// Their own words would go to standard error, with no file's name.
static void ignore_geotiff(GTIF *keys, int level, const char *format, ...) {
    (void)keys, (void)level, (void)format;
}

static uint32_t short_key(GTIF *keys, geokey_t key) {
    uint16_t value = 0;
    GTIFKeyGetSHORT(keys, key, &value, 0, 1);
    return value;
}

// GDAL's own tags are unknown to libtiff, which then gives a count before the value.
static const char *gdal_tag(TIFF *tiff, uint32_t tag) {
    const TIFFField *field = TIFFFindField(tiff, tag, TIFF_ANY);
    const char *text = NULL;
    uint32_t count = 0;
    if (field == NULL || TIFFFieldDataType(field) != TIFF_ASCII) {
        return "";
    }
    const bool found = TIFFFieldPassCount(field) ? TIFFGetField(tiff, tag, &count, &text) == 1 &&
                                                       count > 0 && text[count - 1] == '\0'
                                                 : TIFFGetField(tiff, tag, &text) == 1;
    return found ? text : "";
}

static double number_after(const char *text, const char *label, double fallback) {
    const char *found = strstr(text, label);
    return found != NULL && *text != '\0' ? strtod(found + strlen(label), NULL) : fallback;
}

static bool read_samples(TIFF *tiff, GTIF *keys, Samples *samples, Error *error) {
    uint16_t bands = 1;
    uint16_t planes = PLANARCONFIG_CONTIG;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &samples->format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &samples->bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &bands);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planes);
    samples->step = planes == PLANARCONFIG_CONTIG ? bands : 1;

    const char *metadata = gdal_tag(tiff, TIFFTAG_GDAL_METADATA);
    const uint32_t unit = short_key(keys, VerticalUnitsGeoKey);
    const bool in_feet = unit == Linear_Foot || unit == Linear_Foot_US_Survey ||
                         strstr(metadata, "\"unittype\">f") != NULL;
    const double unit_m = in_feet ? METRES_PER_FOOT : 1;
    samples->void_value = number_after(gdal_tag(tiff, TIFFTAG_GDAL_NODATA), "", NAN);
    samples->scale = unit_m * number_after(metadata, "role=\"scale\">", 1);
    samples->offset_m = unit_m * number_after(metadata, "role=\"offset\">", 0);
    if (bands >= 3 && samples->bits == 8) {
        return FAIL(error, "wrong_file", "it is a picture in colours, and not heights");
    }
    const bool is_whole =
        samples->format == SAMPLEFORMAT_INT || samples->format == SAMPLEFORMAT_UINT;
    return (is_whole && (samples->bits == 8 || samples->bits == 16 || samples->bits == 32)) ||
           (samples->format == SAMPLEFORMAT_IEEEFP &&
            (samples->bits == 32 || samples->bits == 64)) ||
           FAIL(error, "wrong_file",
                "its numbers of %u bits cannot be read: `gdal_translate -ot Float32 FILE new.tif` "
                "converts them",
                samples->bits);
}

static double sample_at(const Samples *samples, const void *block, size_t pixel) {
    const size_t i = pixel * samples->step;
    const bool is_signed = samples->format == SAMPLEFORMAT_INT;
    if (samples->format == SAMPLEFORMAT_IEEEFP) {
        return samples->bits == 32 ? ((const float *)block)[i] : ((const double *)block)[i];
    }
    if (samples->bits == 8) {
        return is_signed ? (double)((const int8_t *)block)[i] : ((const uint8_t *)block)[i];
    }
    if (samples->bits == 16) {
        return is_signed ? (double)((const int16_t *)block)[i] : ((const uint16_t *)block)[i];
    }
    return is_signed ? (double)((const int32_t *)block)[i] : ((const uint32_t *)block)[i];
}

// A file is in tiles, or in strips, which are tiles as wide as itself.
typedef struct {
    uint32_t width, height;
    tmsize_t size;
    void *bytes;
} Block;

static bool read_block(Dem *dem, TIFF *tiff, const Samples *samples, const Block *block,
                       uint32_t left, uint32_t top) {
    const bool is_tiled = TIFFIsTiled(tiff);
    const uint32_t index =
        is_tiled ? TIFFComputeTile(tiff, left, top, 0, 0) : TIFFComputeStrip(tiff, top, 0);
    if (TIFFGetStrileByteCount(tiff, index) == 0) {
        return true; // a sparse file leaves out what is all void
    }
    const tmsize_t size = (is_tiled ? TIFFReadEncodedTile
                                    : TIFFReadEncodedStrip)(tiff, index, block->bytes, block->size);
    const size_t pixels = (size_t)MAXIMUM(size, 0) / (samples->bits / 8U) / samples->step;
    for (size_t i = 0; i < pixels; i++) {
        const double value = sample_at(samples, block->bytes, i);
        const uint32_t column = left + (uint32_t)(i % block->width);
        if (value != samples->void_value && column < dem->width) {
            dem_put(dem, column, top + (uint32_t)(i / block->width),
                    value * samples->scale + samples->offset_m);
        }
    }
    return size > 0;
}

static bool read_pixels(Dem *dem, TIFF *tiff, const Samples *samples, Error *error) {
    Block block = {.width = dem->width};
    if (TIFFIsTiled(tiff)) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &block.width);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &block.height);
    } else {
        TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &block.height);
    }
    block.size = TIFFIsTiled(tiff) ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
    if (block.size <= 0 || block.size > (tmsize_t)BLOCK_BYTES_MAX || block.height == 0) {
        return FAIL(
            error, "too_large",
            "its strips are too large: `gdal_translate -co TILED=YES FILE new.tif` parts it");
    }
    block.bytes = NEW(uint8_t, (size_t)block.size);
    const uint64_t right = dem->first_column + (uint64_t)(dem->columns - 1) * dem->stride;
    const uint64_t bottom = dem->first_row + (uint64_t)(dem->rows - 1) * dem->stride;
    bool ok = true;
    for (uint64_t top = dem->first_row - dem->first_row % block.height; ok && top <= bottom;
         top += block.height) {
        for (uint64_t left = dem->first_column - dem->first_column % block.width;
             ok && left <= right; left += block.width) {
            ok = read_block(dem, tiff, samples, &block, (uint32_t)left, (uint32_t)top);
        }
    }
    free(block.bytes);
    return ok || FAIL(error, "damaged_file",
                      "it is damaged, cut short, or compressed in a way that libtiff lacks");
}

// By its EPSG code, or else by its parameters. The caller frees it.
static char *describe_projection(GTIF *keys) {
    const bool is_geographic = short_key(keys, GTModelTypeGeoKey) == ModelTypeGeographic;
    const uint32_t code =
        short_key(keys, is_geographic ? GeographicTypeGeoKey : ProjectedCSTypeGeoKey);
    if (code != 0 && code != KvUserDefined) {
        return text_format("EPSG:%u", code);
    }
    GTIFDefn definition;
    char *parameters = GTIFGetDefn(keys, &definition) ? GTIFGetProj4Defn(&definition) : NULL;
    char *text = text_format("%s +type=crs", parameters != NULL ? parameters : "");
    GTIFFreeMemory(parameters);
    return text;
}

static bool read_projection(Dem *dem, GTIF *keys, Error *error) {
    char *name = describe_projection(keys);
    const bool is_degrees = strcmp(name, "EPSG:4326") == 0;
    PJ *plain = is_degrees ? NULL : proj_create_crs_to_crs(NULL, "EPSG:4326", name, NULL);
    dem->from_degrees = plain != NULL ? proj_normalize_for_visualization(NULL, plain) : NULL;
    proj_destroy(plain);
    free(name);
    return is_degrees || dem->from_degrees != NULL ||
           FAIL(error, "unknown_projection",
                "its projection is unknown: `gdalwarp -t_srs EPSG:4326 FILE new.tif` converts it, "
                "with `-s_srs` if the file does not say");
}

static bool read_place(Dem *dem, TIFF *tiff, GTIF *keys, Error *error) {
    const double middle = short_key(keys, GTRasterTypeGeoKey) == RasterPixelIsPoint ? 0 : 0.5;
    Vec2 corners[] = {{middle, middle}, {middle + 1, middle}, {middle, middle + 1}};
    bool is_placed = true;
    for (uint32_t i = 0; i < COUNT_OF(corners); i++) {
        is_placed &= GTIFImageToPCS(keys, &corners[i].x, &corners[i].y) != 0;
    }
    const Vec2 right = vec2_subtract(corners[1], corners[0]);
    const Vec2 down = vec2_subtract(corners[2], corners[0]);
    const double area = vec2_cross(right, down);
    if (!is_placed || !isnormal(area)) {
        return FAIL(error, "wrong_file", "it is a plain TIFF, which does not say where it is");
    }
    dem->origin = corners[0];
    dem->east = (Vec2){down.y / area, -right.y / area};
    dem->north = (Vec2){-down.x / area, right.x / area};
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &dem->width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &dem->height);
    return read_projection(dem, keys, error);
}

bool dem_read_geotiff(Dem *dem, FILE *file, const char *name, const Territory *territory,
                      Error *error) {
    TIFFSetErrorHandler(NULL);
    TIFFSetWarningHandler(NULL);
    proj_log_level(NULL, PJ_LOG_NONE);
    proj_context_set_enable_network(NULL, false);
    TIFF *tiff = XTIFFFdOpen(fileno(file), name, "rm");
    GTIF *keys = tiff != NULL ? GTIFNewEx(tiff, ignore_geotiff, NULL) : NULL;
    Samples samples = {0};
    bool ok = keys != NULL || FAIL(error, "damaged_file", "it is damaged, or cut short");
    ok = ok && read_place(dem, tiff, keys, error) && read_samples(tiff, keys, &samples, error) &&
         (!dem_frame(dem, territory) || read_pixels(dem, tiff, &samples, error));
    if (keys != NULL) {
        const char *copyright = NULL;
        dem->credit =
            text_copy(TIFFGetField(tiff, TIFFTAG_COPYRIGHT, &copyright) ? copyright : name);
        GTIFFree(keys);
    }
    if (tiff != NULL) {
        TIFFCleanup(tiff); // and leave the file open, since it is the caller's
    }
    return ok;
}
