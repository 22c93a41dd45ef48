// The file that holds players, roles and bans, which all the worlds of a data folder share.
#pragma once

#include "proto/standing.h"
#include "store/database.h"

extern const Schema roster_schema;

// Ready for writing, and made if it is missing. NULL on error.
Database *roster_open(const Disk *disk, const char *path, Error *error);

// Appends all that the file remembers, which is nothing if it is missing. It changes nothing.
bool roster_read(const Disk *disk, const char *path, Standings *standings, Error *error);

// The same of one that is open.
bool roster_recall(Database *roster, Standings *standings, Error *error);

// It changes whenever another process has written to the file. 0 on error.
int64_t roster_edition(Database *roster);

// All of them or none.
bool roster_write(Database *roster, const Standings *changes, Error *error);
