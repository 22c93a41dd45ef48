// The layout of a data folder, on the real disk. The caller frees each path that is returned.
#pragma once

#include "base/base.h"

#define FOLDER_PLAYERS "players.db"
#define FOLDER_SAVES "saves"
#define SAVE_SUFFIX ".db"

// Owns them; a zeroed list is empty.
typedef ARRAY(char *) Paths;

void paths_free(Paths *paths);

// Makes it, with any folders above it and the one for saves, for its owner alone.
bool folder_make(const char *folder, Error *error);

// Different names give different paths, whatever is in them.
char *folder_save_path(const char *folder, const char *world_name);

// Of a file in the folder for saves.
bool folder_is_save_name(const char *name);

// In order of name.
Paths folder_list_saves(const char *folder);

// The system lets go of a lock when its process ends, however that happens. A zeroed lock is not
// held.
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
uint64_t lock_noted_tick(const Lock *lock); // 0 if there is none
