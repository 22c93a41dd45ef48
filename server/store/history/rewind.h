// Takes a save back to an earlier tick. Private to the module.
#pragma once

#include "store/files/lock.h"
#include "store/save/save.h"

typedef struct {
    const World *world; // these two are given
    uint64_t tick;

    Sim *sim;       // at that tick, which the caller owns; or NULL, and then see `error`
    uint64_t batch; // the last that the save now has
    uint64_t state_size;
    bool is_in_doubt; // the write failed, but may have reached the disk
    Error error;
} Rewind;

// The save is first copied beside itself, and then cut short in one transaction. So its history
// has no branches, and a crash leaves it as it was or as it is to be. `lock` may be NULL.
void rewind_save(Database *save, const Lock *lock, Rewind *rewind);
