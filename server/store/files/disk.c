#include "store/files/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

// A file that cannot be looked at may still be there, and must not be taken for a missing one.
static int64_t real_size(const Disk *disk, const char *path) {
    (void)disk;
    struct stat status;
    if (stat(path, &status) == 0) {
        return status.st_size;
    }
    return errno == ENOENT || errno == ENOTDIR ? DISK_NO_FILE : INT64_MAX;
}

static void real_remove(const Disk *disk, const char *path) {
    (void)disk;
    unlink(path);
}

static bool real_rename(const Disk *disk, const char *from, const char *to, Error *error) {
    (void)disk;
    if (rename(from, to) != 0) {
        return FAIL(error, "cannot_write", "cannot move %s to %s: %s", from, to, strerror(errno));
    }
    // Some file systems cannot sync a folder, and do not need to.
    char *path = text_copy(to);
    const int folder = open(dirname(path), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    free(path);
    return true;
}

const Disk real_disk = {.size = real_size, .remove = real_remove, .rename = real_rename};

char *disk_name_beside(const Disk *disk, const char *path, const char *reason) {
    for (uint32_t number = 1;; number++) {
        char *name = text_format("%s.%s-%u", path, reason, number);
        const int64_t size = disk->size(disk, name);
        if (size == DISK_NO_FILE || size == INT64_MAX) {
            return name;
        }
        free(name);
    }
}
