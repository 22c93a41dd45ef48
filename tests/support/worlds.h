// Loading worlds and maps from text, for tests. Each fails the test where it cannot do as it says.
#pragma once

#include "load/load.h"

#include <stdarg.h>

// The caller frees the world. `warnings` may be NULL.
World *world_from_text(const char *text, Warnings *warnings);

// The same from `head` and what vprintf would print after it.
World *world_from_format(const char *head, const char *format, va_list arguments);

// The same for what could be any file's contents, as `import` loads it.
World *map_from_text(const char *text, const LoadOptions *options, Warnings *warnings);

// Requires that a world file called w.yaml is refused, with a message that holds `part`.
#define assert_refused(text, part) check_refused((text), (part), __FILE__, __LINE__)
void check_refused(const char *text, const char *part, const char *file, int line);

// A new temporary file. The caller removes it, and frees the path.
char *temporary_file(const char *text);

const Run *run_named(const World *world, const char *name);
TrackPose pose_on(const World *world, const char *run, double offset_m);
bool warnings_mention(const Warnings *warnings, const char *part);

// Gives up a share of a world for one of its present edition.
void world_follow_edition(World **world, const World *present);
