// Temporary folders of files.
#pragma once

#include "base/base.h"

// A new temporary folder. `scratch_remove` takes all that is in it too, and frees the path.
char *scratch_create(void);
void scratch_remove(char *folder);

// Returns the file's path, which the caller frees.
char *scratch_write(const char *folder, const char *name, const uint8_t *bytes, uint32_t size);

// A new folder with a file for each line such as "#stops.txt", which holds the lines that follow.
// Of two with one name, the later counts.
char *scratch_unfold(const uint8_t *bytes, uint32_t size);
