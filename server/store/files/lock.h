// Keeps other processes off a save or the players. The system lets go of a lock when its process
// ends, however that happens.
#pragma once

#include "base/base.h"

// A zeroed lock is not held.
typedef struct {
    bool held;
    int file;
} Lock;

// Fails with `save_in_use` if another process has it.
bool lock_save(Lock *lock, const char *save_path, Error *error);

// Waits its turn. Two servers that start together must not both make or migrate the players.
bool lock_players(Lock *lock, const char *players_path, Error *error);

void lock_release(Lock *lock);

// A save's lock holds the last tick that was made durable, since SQLite cannot tell that its log
// has been lost. It is written afterwards and never synced, so it may be behind, but not ahead.
void lock_note_tick(const Lock *lock, uint64_t tick);

// Forgets the tick if it was noted of another file, as when an old save is given its name back.
void lock_adopt_save(const Lock *lock, const char *save_path);
uint64_t lock_noted_tick(const Lock *lock); // 0 if there is none
