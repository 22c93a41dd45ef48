// The file that holds players, roles and bans, which all the worlds of a data folder share.
#pragma once

#include "proto/standing.h"
#include "store/files/database.h"

extern const Schema player_file_schema;

// Ready for writing, and made if it is missing. NULL on error.
Database *player_file_open(const Disk *disk, const char *path, Error *error);

// Appends all that the file remembers, which is nothing if it is missing. It changes nothing.
bool player_file_read(const Disk *disk, const char *path, Standings *standings, Error *error);

// The same of one that is open.
bool player_file_recall(Database *player_file, Standings *standings, Error *error);

// It changes whenever another process has written to the file. 0 on error.
int64_t player_file_revision(Database *player_file);

// All of them or none.
bool player_file_write(Database *player_file, const Standings *changes, Error *error);
