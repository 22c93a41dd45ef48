#include "lib/native/files.h"

#include "system/files.h"
#include "world/atlas.h"

#include <uv.h>

#define CACHED_WORLDS_MAX 20
#define CACHED_PARCELS_MAX 16384

static char *cache_path(const char *folder, const Key *digest) {
    char digits[KEY_TEXT_SIZE];
    return text_format("%s/%s.world", folder, key_text(digest, digits));
}

static void remove_file(const char *path) {
    uv_fs_t request;
    uv_fs_unlink(NULL, &request, path, NULL);
    uv_fs_req_cleanup(&request);
}

static bool read_world(const char *folder, const Key *digest, uint32_t size, Bytes *packed) {
    char *path = cache_path(folder, digest);
    Error error;
    bool found = small_file_read(path, size, packed, &error) && packed->count == size;
    if (found) {
        const Key actual = key_digest(packed->items, size);
        found = key_equal(&actual, digest);
    }
    if (!found) {
        remove_file(path); // a damaged copy would keep a good one out
        packed->count = 0;
    }
    free(path);
    return found;
}

// One world goes for each that is added to a full cache.
static void evict_oldest(const char *folder) {
    uv_fs_t listing;
    char *oldest = NULL;
    long oldest_s = 0;
    uint32_t count = 0;
    const bool listed = uv_fs_scandir(NULL, &listing, folder, 0, NULL) >= 0;
    for (uv_dirent_t entry; listed && uv_fs_scandir_next(&listing, &entry) == 0;) {
        char *path = text_format("%s/%s", folder, entry.name);
        uv_fs_t file;
        const bool is_world =
            uv_fs_stat(NULL, &file, path, NULL) == 0 && strstr(entry.name, ".world") != NULL;
        count += is_world;
        if (is_world && (oldest == NULL || file.statbuf.st_mtim.tv_sec < oldest_s)) {
            oldest_s = file.statbuf.st_mtim.tv_sec;
            free(oldest);
            oldest = text_copy(path);
        }
        uv_fs_req_cleanup(&file);
        free(path);
    }
    uv_fs_req_cleanup(&listing);
    if (count >= CACHED_WORLDS_MAX) {
        remove_file(oldest);
    }
    free(oldest);
}

static void write_world(const char *folder, const Key *digest, const Bytes *packed) {
    evict_oldest(folder);
    char *path = cache_path(folder, digest);
    Error error;
    small_file_create(path, packed->items, packed->count, &error);
    free(path);
}

// Parcels go in a fixed number of slots, so the cache stays bounded with no listing and no sweep.
static char *parcel_path(const char *folder, const Key *name) {
    const uint32_t slot = ((uint32_t)name->bytes[0] << 8 | name->bytes[1]) % CACHED_PARCELS_MAX;
    return text_format("%s/land/%04x.parcel", folder, slot);
}

// A slot begins with the name of the parcel that is in it.
static bool read_parcel(const char *folder, const Key *name, Bytes *packed) {
    char *path = parcel_path(folder, name);
    const bool found =
        small_file_read(path, PARCEL_BYTES_MAX + sizeof *name, packed, &(Error){0}) &&
        packed->count > sizeof *name && memcmp(packed->items, name, sizeof *name) == 0;
    if (found) {
        ARRAY_REMOVE(packed, 0, (uint32_t)sizeof *name);
    }
    free(path);
    return found;
}

// It does not wait for the disk, as a frame is waiting for it. A torn slot fails its digest.
static void write_parcel(const char *folder, const Key *name, const Bytes *packed) {
    char *path = parcel_path(folder, name);
    make_folders_above(path);
    FILE *file = fopen(path, "wb");
    if (file != NULL) {
        fwrite(name, sizeof *name, 1, file);
        fwrite(packed->items, 1, packed->count, file);
        fclose(file);
    }
    free(path);
}

const ClientStorage client_files = {known_server_check, read_world, write_world, read_parcel,
                                    write_parcel};
