// A disk in memory, for one thread, that can fill up, stop at any write, and lose what was not
// synced. SQLite runs on it as on any other file system.
#pragma once

#include "store/files/disk.h"

typedef struct FakeDisk FakeDisk;

FakeDisk *fake_disk_create(uint64_t seed);
void fake_disk_free(FakeDisk *disk);

const Disk *fake_disk_interface(const FakeDisk *disk);

// A write that would need more than this many further bytes fails. INT64_MAX lifts the limit.
void fake_disk_leave_room(FakeDisk *disk, int64_t bytes);

// The machine stops after so many more writes, syncs and the like: all later ones fail.
void fake_disk_stop_after(FakeDisk *disk, uint32_t operations);
bool fake_disk_has_stopped(const FakeDisk *disk);

typedef enum {
    LOSS_NONE, // the process was killed, and the system lived on
    LOSS_ALL,  // of what was not synced
    LOSS_SOME, // of its sectors, at random
    LOSS_KIND_COUNT,
} Loss;

// Every file must have been closed.
void fake_disk_restart(FakeDisk *disk, Loss loss);
