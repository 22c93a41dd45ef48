#include "lib/native/files.h"

#include "system/files.h"

#include <uv.h>

#define CACHED_WORLDS_MAX 20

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

const ClientStorage client_files = {known_server_check, read_world, write_world};
