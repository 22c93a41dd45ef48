// Makes a World from a world file, a map or a built-in world's name. The caller owns the result.
#pragma once

#include "world/world.h"

#define TRAFFIC_DEFAULT (-1) // TRAFFIC_AUTO for a map, none for a world file
#define TRAFFIC_AUTO (-2)

typedef struct {
    int32_t traffic; // how many AI trains to add, or one of the above
    uint64_t seed;
} LoadOptions;

// Sentences for the host about what was repaired or left out. Owns them; a zeroed list is empty.
typedef ARRAY(char *) Warnings;

// `source` is a path or a built-in world's name; NULL is the default world. Both return NULL on
// error, with a message that begins `file:line:column:` where there is such a place.
World *load_world(const char *source, const LoadOptions *options, Warnings *warnings, Error *error);
World *load_world_text(const char *file_name, const char *text, Warnings *warnings, Error *error);

void warnings_free(Warnings *warnings);
