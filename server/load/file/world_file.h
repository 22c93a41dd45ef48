// Reads a world file. docs/worlds.md describes its keys.
#pragma once

#include "load/gtfs/feed.h"

// Takes over `text`, which is UTF-8. `own_lines`, a zeroed feed, gets its `lines`.
World *world_file_read(const char *file_name, Bytes *text, Feed *own_lines, Warnings *warnings,
                       Error *error);
