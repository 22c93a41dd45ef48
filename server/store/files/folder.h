// The layout of a data folder, on the real disk. The caller frees each path that is returned.
#pragma once

#include "base/base.h"

#define FOLDER_PLAYERS "players.db"
#define FOLDER_AUDIT_LOG "audit.log"
#define FOLDER_SAVES "saves"
#define SAVE_SUFFIX ".db"

// Owns them; a zeroed list is empty.
typedef ARRAY(char *) FilePaths;

void file_paths_free(FilePaths *paths);

// Makes it, with any folders above it and the one for saves, for its owner alone.
bool folder_make(const char *folder, Error *error);

// Different names give different paths, whatever is in them.
char *folder_save_path(const char *folder, const char *world_name);

// Of a file in the folder for saves.
bool folder_is_save_name(const char *name);

// Of the audit log or one of its older parts.
bool folder_is_audit_name(const char *name);

// Both in order of name.
FilePaths folder_list(const char *folder, bool (*is_wanted)(const char *name));
FilePaths folder_list_saves(const char *folder);
