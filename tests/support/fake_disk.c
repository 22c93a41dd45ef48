#include "support/fake_disk.h"

#include <sqlite3.h>
#include <stdio.h>

#define SECTOR_SIZE 512U

typedef struct {
    char *path;
    Bytes now;
    Bytes synced;
    uint32_t dirty_from; // they are the same outside this range
    uint32_t dirty_to;
    uint32_t handles;
    ARRAY(void *) shared; // SQLite's index of its log
} FakeFile;

struct FakeDisk {
    Disk interface; // first, to be cast
    sqlite3_vfs vfs;
    char name[NAME_SIZE];
    Random random;
    ARRAY(FakeFile *) files;
    int64_t capacity;
    uint64_t operations_left;
    bool stopped;
};

typedef struct {
    sqlite3_file base;
    FakeDisk *disk;
    FakeFile *file;
} Handle;

static FakeFile *find(const FakeDisk *disk, const char *path) {
    ARRAY_EACH (FakeFile *, file, &disk->files) {
        if ((*file)->path != NULL && strcmp((*file)->path, path) == 0) {
            return *file;
        }
    }
    return NULL;
}

static bool operate(FakeDisk *disk) {
    disk->stopped |= disk->operations_left-- == 0;
    return !disk->stopped;
}

static int64_t used_bytes(const FakeDisk *disk) {
    int64_t used = 0;
    ARRAY_EACH (FakeFile *, file, &disk->files) {
        used += (*file)->now.count;
    }
    return used;
}

static void resize(Bytes *bytes, uint32_t size) {
    ARRAY_RESERVE(bytes, size + 1);
    if (size > bytes->count) {
        memset(bytes->items + bytes->count, 0, size - bytes->count);
    }
    bytes->count = size;
}

static void mark_dirty(FakeFile *file, uint32_t from, uint32_t to) {
    file->dirty_from = MINIMUM(file->dirty_from, from);
    file->dirty_to = MAXIMUM(file->dirty_to, to);
}

static void make_durable(FakeFile *file) {
    resize(&file->synced, file->now.count);
    const uint32_t to = MINIMUM(file->dirty_to, file->now.count);
    if (file->dirty_from < to) {
        memcpy(file->synced.items + file->dirty_from, file->now.items + file->dirty_from,
               to - file->dirty_from);
    }
    file->dirty_from = UINT32_MAX;
    file->dirty_to = 0;
}

// A file that has lost its name goes when its last handle does.
static void collect(FakeDisk *disk) {
    for (uint32_t i = disk->files.count; i-- > 0;) {
        FakeFile *file = disk->files.items[i];
        if (file->path == NULL && file->handles == 0) {
            ARRAY_FREE(&file->now);
            ARRAY_FREE(&file->synced);
            free(file);
            ARRAY_REMOVE(&disk->files, i, 1);
        }
    }
}

static void unlink_file(FakeDisk *disk, FakeFile *file) {
    if (file != NULL) {
        free(file->path);
        file->path = NULL;
        collect(disk);
    }
}

static FakeFile *file_of(sqlite3_file *handle) {
    return ((Handle *)handle)->file;
}

static FakeDisk *disk_of(sqlite3_file *handle) {
    return ((Handle *)handle)->disk;
}

static int file_close(sqlite3_file *handle) {
    FakeFile *file = file_of(handle);
    if (--file->handles == 0) {
        ARRAY_EACH (void *, region, &file->shared) {
            free(*region);
        }
        ARRAY_FREE(&file->shared);
    }
    collect(disk_of(handle));
    return SQLITE_OK;
}

static int file_read(sqlite3_file *handle, void *buffer, int size, sqlite3_int64 offset) {
    const Bytes *now = &file_of(handle)->now;
    const int64_t there = MINIMUM(size, now->count - offset);
    memset(buffer, 0, (size_t)size);
    if (there > 0) {
        memcpy(buffer, now->items + offset, (size_t)there);
    }
    return there == size ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

static int file_write(sqlite3_file *handle, const void *buffer, int size, sqlite3_int64 offset) {
    FakeDisk *disk = disk_of(handle);
    FakeFile *file = file_of(handle);
    const uint32_t end = (uint32_t)(offset + size);
    if (!operate(disk)) {
        return SQLITE_IOERR_WRITE;
    }
    if (end > file->now.count && end - file->now.count > disk->capacity - used_bytes(disk)) {
        return SQLITE_FULL;
    }
    mark_dirty(file, MINIMUM((uint32_t)offset, file->now.count), end);
    resize(&file->now, MAXIMUM(file->now.count, end));
    memcpy(file->now.items + offset, buffer, (size_t)size);
    return SQLITE_OK;
}

static int file_truncate(sqlite3_file *handle, sqlite3_int64 size) {
    if (!operate(disk_of(handle))) {
        return SQLITE_IOERR_TRUNCATE;
    }
    resize(&file_of(handle)->now, (uint32_t)size);
    return SQLITE_OK;
}

static int file_sync(sqlite3_file *handle, __attribute__((unused)) int flags) {
    if (!operate(disk_of(handle))) {
        return SQLITE_IOERR_FSYNC;
    }
    make_durable(file_of(handle));
    return SQLITE_OK;
}

static int file_size(sqlite3_file *handle, sqlite3_int64 *size) {
    *size = file_of(handle)->now.count;
    return SQLITE_OK;
}

// One thread's transactions do not overlap. But only the last to close may remove the log.
static int file_lock(sqlite3_file *handle, int level) {
    return level == SQLITE_LOCK_EXCLUSIVE && file_of(handle)->handles > 1 ? SQLITE_BUSY : SQLITE_OK;
}

// The rest of what SQLite requires of a file has nothing to do here.
#define UNUSED __attribute__((unused))

static int file_release(UNUSED sqlite3_file *handle, UNUSED int how) {
    return SQLITE_OK;
}

static int file_is_reserved(UNUSED sqlite3_file *handle, int *reserved) {
    *reserved = 0;
    return SQLITE_OK;
}

static int file_control(UNUSED sqlite3_file *handle, UNUSED int operation, UNUSED void *argument) {
    return SQLITE_NOTFOUND;
}

static int file_sector_size(UNUSED sqlite3_file *handle) {
    return SECTOR_SIZE;
}

static int file_promises(UNUSED sqlite3_file *handle) {
    return SQLITE_IOCAP_POWERSAFE_OVERWRITE; // as SQLite assumes of a real disk
}

static int shared_lock(UNUSED sqlite3_file *handle, UNUSED int first, UNUSED int count,
                       UNUSED int flags) {
    return SQLITE_OK;
}

static void shared_barrier(UNUSED sqlite3_file *handle) {
}

static int shared_map(sqlite3_file *handle, int region, int size, UNUSED int extend,
                      volatile void **memory) {
    FakeFile *file = file_of(handle);
    while (file->shared.count <= (uint32_t)region) {
        ARRAY_PUSH(&file->shared, NEW(uint8_t, (size_t)size));
    }
    *memory = file->shared.items[region];
    return SQLITE_OK;
}

static const sqlite3_io_methods file_methods = {
    .iVersion = 2,
    .xClose = file_close,
    .xRead = file_read,
    .xWrite = file_write,
    .xTruncate = file_truncate,
    .xSync = file_sync,
    .xFileSize = file_size,
    .xLock = file_lock,
    .xUnlock = file_release,
    .xCheckReservedLock = file_is_reserved,
    .xFileControl = file_control,
    .xSectorSize = file_sector_size,
    .xDeviceCharacteristics = file_promises,
    .xShmMap = shared_map,
    .xShmLock = shared_lock,
    .xShmBarrier = shared_barrier,
    .xShmUnmap = file_release,
};

static int vfs_open(sqlite3_vfs *vfs, const char *path, sqlite3_file *handle, int flags,
                    int *granted) {
    FakeDisk *disk = vfs->pAppData;
    FakeFile *file = path != NULL ? find(disk, path) : NULL;
    handle->pMethods = NULL;
    if (file == NULL) {
        if ((flags & SQLITE_OPEN_CREATE) == 0 || !operate(disk)) {
            return SQLITE_CANTOPEN;
        }
        file = NEW(FakeFile, 1);
        file->path = text_copy(path);
        ARRAY_PUSH(&disk->files, file);
    }
    file->handles++;
    *(Handle *)handle = (Handle){{&file_methods}, disk, file};
    if (granted != NULL) {
        *granted = flags;
    }
    return SQLITE_OK;
}

static int vfs_delete(sqlite3_vfs *vfs, const char *path, UNUSED int sync_folder) {
    FakeDisk *disk = vfs->pAppData;
    if (!operate(disk)) {
        return SQLITE_IOERR_DELETE;
    }
    unlink_file(disk, find(disk, path));
    return SQLITE_OK;
}

static int vfs_access(sqlite3_vfs *vfs, const char *path, UNUSED int flags, int *exists) {
    const FakeFile *file = find(vfs->pAppData, path);
    *exists = file != NULL && file->now.count > 0;
    return SQLITE_OK;
}

static int vfs_full_path(UNUSED sqlite3_vfs *vfs, const char *path, int size, char *full) {
    return text_store(full, (size_t)size, path) ? SQLITE_OK : SQLITE_CANTOPEN;
}

static int vfs_last_error(UNUSED sqlite3_vfs *vfs, UNUSED int size, UNUSED char *text) {
    return 0;
}

static int64_t disk_size(const Disk *interface, const char *path) {
    const FakeFile *file = find((const FakeDisk *)interface, path);
    return file != NULL ? (int64_t)file->now.count : DISK_NO_FILE;
}

static void disk_remove(const Disk *interface, const char *path) {
    vfs_delete(&((FakeDisk *)interface)->vfs, path, 0);
}

static bool disk_rename(const Disk *interface, const char *from, const char *to, Error *error) {
    FakeDisk *disk = (FakeDisk *)interface;
    FakeFile *file = find(disk, from);
    if (file == NULL || !operate(disk)) {
        return FAIL(error, "cannot_write", "cannot move %s", from);
    }
    unlink_file(disk, find(disk, to));
    free(file->path);
    file->path = text_copy(to);
    return true;
}

FakeDisk *fake_disk_create(uint64_t seed) {
    FakeDisk *disk = NEW(FakeDisk, 1);
    *disk = (FakeDisk){.interface = {disk->name, disk_size, disk_remove, disk_rename},
                       .vfs = *sqlite3_vfs_find(NULL), // for its clock and its random numbers
                       .random = {seed},
                       .capacity = INT64_MAX,
                       .operations_left = UINT64_MAX};
    snprintf(disk->name, sizeof disk->name, "fake-%p", (void *)disk);
    sqlite3_vfs *vfs = &disk->vfs;
    vfs->zName = disk->name;
    vfs->pAppData = disk;
    vfs->szOsFile = sizeof(Handle);
    vfs->xOpen = vfs_open;
    vfs->xDelete = vfs_delete;
    vfs->xAccess = vfs_access;
    vfs->xFullPathname = vfs_full_path;
    vfs->xGetLastError = vfs_last_error;
    sqlite3_vfs_register(vfs, 0);
    return disk;
}

void fake_disk_free(FakeDisk *disk) {
    sqlite3_vfs_unregister(&disk->vfs);
    while (disk->files.count > 0) {
        REQUIRE(disk->files.items[0]->handles == 0, "close every file first");
        unlink_file(disk, disk->files.items[0]);
    }
    ARRAY_FREE(&disk->files);
    free(disk);
}

const Disk *fake_disk_interface(const FakeDisk *disk) {
    return &disk->interface;
}

void fake_disk_leave_room(FakeDisk *disk, int64_t bytes) {
    disk->capacity = bytes == INT64_MAX ? bytes : used_bytes(disk) + bytes;
}

void fake_disk_stop_after(FakeDisk *disk, uint32_t operations) {
    disk->operations_left = operations;
    disk->stopped |= operations == 0;
}

bool fake_disk_has_stopped(const FakeDisk *disk) {
    return disk->stopped;
}

static void lose_writes(FakeDisk *disk, FakeFile *file, Loss loss) {
    Bytes *kept = &file->synced;
    if (loss == LOSS_SOME && random_below(&disk->random, 2) == 0) {
        resize(kept, file->now.count);
    }
    const uint32_t end = MINIMUM(kept->count, file->now.count);
    for (uint32_t at = 0; loss == LOSS_SOME && at < end; at += SECTOR_SIZE) {
        if (random_below(&disk->random, 8) > 0) {
            memcpy(kept->items + at, file->now.items + at, MINIMUM(SECTOR_SIZE, end - at));
        }
    }
    file->now.count = 0;
    ARRAY_APPEND(&file->now, kept->items, kept->count);
}

void fake_disk_restart(FakeDisk *disk, Loss loss) {
    ARRAY_EACH (FakeFile *, file, &disk->files) {
        REQUIRE((*file)->handles == 0, "close every file first");
        if (loss != LOSS_NONE) {
            lose_writes(disk, *file, loss);
        }
    }
    disk->stopped = false;
    disk->operations_left = UINT64_MAX;
}
