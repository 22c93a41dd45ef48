// Finds the rasters in what the user has named: a file, a zip archive or a folder.
#include "load/elevation/dem.h"
#include "load/input/path.h"
#include "load/input/zip.h"

#include <dirent.h>
#include <errno.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define FOLDER_DEPTH_MAX 4

typedef struct {
    Dems *dems;
    const Territory *territory;
    Error *error;
} Finder;

// In a folder or an archive the name decides, since a download comes with notes and masks.
static bool has_raster_name(const char *path) {
    static const char *const endings[] = {".hgt", ".hgt.gz", ".tif", ".tiff"};
    for (uint32_t i = 0; i < COUNT_OF(endings); i++) {
        const size_t length = strlen(endings[i]);
        if (strlen(path) > length && strcasecmp(path + strlen(path) - length, endings[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool read_raster(const Finder *finder, FILE *file, const char *path) {
    char magic[3] = "";
    const bool is_tiff = pread(fileno(file), magic, sizeof magic, 0) == sizeof magic &&
                         (memcmp(magic, "II*", 3) == 0 || memcmp(magic, "II+", 3) == 0 ||
                          memcmp(magic, "MM\0", 3) == 0);
    Dem dem = {0};
    const bool ok = (is_tiff ? dem_read_geotiff : dem_read_hgt)(&dem, file, path_base(path),
                                                                finder->territory, finder->error);
    ARRAY_PUSH(finder->dems, dem);
    return ok;
}

// libtiff seeks, so the file is unpacked first.
static bool read_zipped(const Finder *finder, Zip *zip, uint32_t index) {
    FILE *file = tmpfile();
    bool ok = zip_begin(zip, index, finder->error);
    uint8_t buffer[1U << 16];
    bool is_written = file != NULL;
    for (size_t got = sizeof buffer; ok && is_written && got == sizeof buffer;) {
        ok = zip_read(zip, buffer, sizeof buffer, &got, finder->error);
        is_written = !ok || fwrite(buffer, 1, got, file) == got;
    }
    ok = ok && ((is_written && fflush(file) == 0 && lseek(fileno(file), 0, SEEK_SET) == 0) ||
                FAIL(finder->error, "cannot_write", "it cannot be unpacked into /tmp: %s",
                     strerror(errno)));
    ok = ok && read_raster(finder, file, zip_name(zip, index));
    if (!ok) {
        error_prefix(finder->error, "%s: ", zip_name(zip, index));
    }
    if (file != NULL) {
        fclose(file);
    }
    return ok;
}

static bool read_archive(const Finder *finder, const char *path) {
    Zip *zip = zip_open(path, finder->error);
    bool ok = zip != NULL;
    for (uint32_t i = 0; ok && i < zip_count(zip); i++) {
        ok = !has_raster_name(zip_name(zip, i)) || read_zipped(finder, zip, i);
    }
    if (zip != NULL) {
        zip_close(zip);
    }
    return ok;
}

static bool read_plain(const Finder *finder, const char *path) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return FAIL(finder->error, "cannot_read", "%s", strerror(errno));
    }
    const bool ok = read_raster(finder, file, path);
    fclose(file);
    return ok;
}

static bool read_path(const Finder *finder, const char *path, uint32_t depth);

static bool read_folder(const Finder *finder, const char *folder, uint32_t depth) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    bool ok = count >= 0 || FAIL(finder->error, "cannot_read", "%s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        char *path = text_format("%s/%s", folder, entries[i]->d_name);
        ok = ok && (entries[i]->d_name[0] == '.' || read_path(finder, path, depth + 1));
        free(path);
        free(entries[i]);
    }
    free((void *)entries);
    return ok;
}

static bool read_path(const Finder *finder, const char *path, uint32_t depth) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        return depth > FOLDER_DEPTH_MAX || read_folder(finder, path, depth);
    }
    const bool ok = zip_is_archive(path)
                        ? read_archive(finder, path)
                        : (depth > 0 && !has_raster_name(path)) || read_plain(finder, path);
    if (!ok) {
        error_prefix(finder->error, "%s: ", path);
    }
    return ok;
}

bool dems_read(Dems *dems, const char *path, const Territory *territory, Error *error) {
    const uint32_t before = dems->count;
    return read_path(&(Finder){dems, territory, error}, path, 0) &&
           (dems->count > before ||
            FAIL(error, "wrong_file", "%s: it holds no .hgt or .tif file", path));
}
