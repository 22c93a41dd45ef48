// Reads a world file. docs/worlds.md describes its keys.
#pragma once

#include "load/load.h"

// Takes over `text`, which is UTF-8. `*traffic` is set to what the file asks for, or 0.
World *world_file_read(const char *file_name, Bytes *text, int32_t *traffic, Warnings *warnings,
                       Error *error);
