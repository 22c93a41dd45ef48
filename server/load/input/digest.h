// Tells whether files have changed, without reading them as anything. A digest of 0 is not known,
// as for a file that is missing, or a pipe, which can be read only once.
#pragma once

#include "world/edition.h"

uint64_t digest_file(const char *path);
uint64_t digest_add_files(uint64_t digest, const FileNames *paths);

// By its size and its time alone, for what is too large to read at each start, or is a folder.
uint64_t digest_add_stamp(uint64_t digest, const char *path);
