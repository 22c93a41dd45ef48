// Clears a data folder for a restore, and loses nothing of it.
#pragma once

#include "store/files/folder.h"

// Moves all of Railhead's own files into a new folder within it, unless a server is running on one
// of the saves. Returns that folder's path, which the caller frees, or NULL on error.
char *set_aside(const char *folder, Error *error);

// Undoes that.
void set_back(const char *aside, const char *folder);
