// Makes a World from a world file, a map or a built-in world's name. The caller owns the result.
#pragma once

#include "load/context/options.h"
#include "load/context/warnings.h"

// `source` is a path or a built-in world's name; NULL is the default world. Both return NULL on
// error, with a message that begins `file:line:column:` where there is such a place. `options` and
// `warnings` may be NULL.
World *load_world(const char *source, const LoadOptions *options, Warnings *warnings, Error *error);
World *load_world_text(const char *file_name, const char *text, Warnings *warnings, Error *error);

// The two halves of load_world: what the files say, with its timetable, and all that is made up
// from that.
World *load_source(const char *source, const LoadOptions *options, Warnings *warnings,
                   Error *error);
void load_finish(World *world, const LoadOptions *options, Warnings *warnings);

// Changes with the source, the files that it includes, and the options that load_source heeds. It
// reads none of them as a world. 0 if it cannot be told.
uint64_t load_digest(const char *source, const LoadOptions *options, const FileNames *includes);

// A map as `import` writes it: with its own signals only, and no trains.
World *load_map(const char *path, const LoadOptions *options, Warnings *warnings, Error *error);
