#include "load/input/digest.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>

#define BLOCK_BYTES 65536

uint64_t digest_file(const char *path) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (file == NULL) {
        return 0;
    }
    Hasher *hasher = hasher_create();
    uint8_t *block = NEW(uint8_t, BLOCK_BYTES);
    for (size_t size; (size = fread(block, 1, BLOCK_BYTES, file)) > 0;) {
        hasher_add(hasher, block, size);
    }
    const uint64_t digest = hasher_finish(hasher);
    const bool failed = ferror(file) != 0;
    free(block);
    fclose(file);
    return failed ? 0 : digest;
}

uint64_t digest_add_files(uint64_t digest, const FileNames *paths) {
    ARRAY_EACH (char *const, path, paths) {
        const uint64_t own = digest_file(*path);
        digest = digest != 0 && own != 0 ? hash_integer(digest, own) : 0;
    }
    return digest;
}

static uint64_t stamp_of(const struct stat *status) {
    return hash_integer(hash_integer(1, (uint64_t)status->st_size), (uint64_t)status->st_mtime);
}

// A folder's own time does not change when a file in it is written. Its files come in any order.
uint64_t digest_add_stamp(uint64_t digest, const char *path) {
    struct stat status;
    if (digest == 0 || stat(path, &status) != 0) {
        return 0;
    }
    uint64_t stamp = stamp_of(&status);
    DIR *folder = opendir(path);
    if (folder != NULL) {
        for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
            if (fstatat(dirfd(folder), entry->d_name, &status, 0) == 0 && S_ISREG(status.st_mode)) {
                stamp += stamp_of(&status);
            }
        }
        closedir(folder);
    }
    return hash_integer(digest, stamp);
}
