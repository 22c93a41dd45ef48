// One file that holds a data folder's saves, players, keys and audit log.
#pragma once

#include "store/files/folder.h"

// Both add to `names` each file of the folder that they have copied.

// Servers may be running. It replaces only another backup, and only once the new one is whole.
bool backup_write(const char *folder, const char *path, FilePaths *names, Error *error);

// The folder must hold none of those. After a failure it still does not.
bool backup_restore(const char *path, const char *folder, FilePaths *names, Error *error);

bool backup_check_empty(const char *folder, Error *error);
