// Where a store keeps its files. It is passed in, so that a test can give one that fills up or
// loses power. SQLite does the reading and writing; the rest is what its file systems cannot do.
#pragma once

#include "base/base.h"

#define DISK_NO_FILE (-1)

typedef struct Disk Disk;

struct Disk {
    const char *vfs; // the name of an SQLite file system, or NULL for the usual one
    int64_t (*size)(const Disk *disk, const char *path);
    void (*remove)(const Disk *disk, const char *path);

    // Replaces `to` in one step, and durably.
    bool (*rename)(const Disk *disk, const char *from, const char *to, Error *error);
};

extern const Disk real_disk;

// A free name beside `path`, such as "town.db.reset-1". The caller frees it.
char *disk_name_beside(const Disk *disk, const char *path, const char *reason);
