// Makes a World from a world file, a map or a built-in world's name. The caller owns the result.
#pragma once

#include "load/limits.h"
#include "timetable/date.h"
#include "world/world.h"

#define TRAFFIC_DEFAULT (-1) // TRAFFIC_AUTO for a map; for a world file, its `traffic` or none
#define TRAFFIC_AUTO (-2)

// In degrees. A zeroed area is the whole map.
typedef struct {
    double west, south, east, north;
} MapArea;

// Told now and then what a load is doing, and how much of that is done, from 0 to 1. A NULL stage
// says that the load has ended.
typedef void LoadProgress(const char *stage, double share);

// Borrows its paths.
typedef struct {
    const char *items[LIMIT_PATHS];
    uint32_t count;
} FileList;

typedef struct Feed Feed;

typedef struct {
    int32_t traffic; // how many AI trains to add, or one of the above
    uint64_t seed;
    MapArea area;
    KeepSide keep;      // unless it is KEEP_AUTO, for every kind of track
    FileList elevation; // files of heights, for a map
    FileList feeds;     // in GTFS
    Date date; // of their timetable; with none, `today` if they run then, or else the busiest
    Date today;
    Feed *own_lines;  // a zeroed one, to take a world file's `lines`; with NULL they are refused
    MapOrigin origin; // of a map; if it is not known, the middle of its track
    LoadProgress *progress; // or NULL
} LoadOptions;

// Sentences for the host about what was repaired or left out. Owns them; a zeroed list is empty.
typedef ARRAY(char *) Warnings;

// `source` is a path or a built-in world's name; NULL is the default world. Both return NULL on
// error, with a message that begins `file:line:column:` where there is such a place. `options` and
// `warnings` may be NULL.
World *load_world(const char *source, const LoadOptions *options, Warnings *warnings, Error *error);
World *load_world_text(const char *file_name, const char *text, Warnings *warnings, Error *error);

// The two halves of load_world: what the files say, and all that is made up from that.
World *load_source(const char *source, const LoadOptions *options, Warnings *warnings,
                   Error *error);
void load_finish(World *world, const LoadOptions *options, Warnings *warnings);

// Changes with the source, the files that it includes, and the options that load_source heeds. It
// reads none of them as a world. 0 if it cannot be told.
uint64_t load_digest(const char *source, const LoadOptions *options, const FileNames *includes);

// A map as `import` writes it: with its own signals only, and no trains.
World *load_map(const char *path, const LoadOptions *options, Warnings *warnings, Error *error);

// Both show a long load on standard error, if that is a terminal. If not, the first logs it.
LoadProgress load_progress_anywhere, load_progress_on_terminal;

// Reads "WEST,SOUTH,EAST,NORTH".
bool map_area_parse(const char *text, MapArea *area, Error *error);

bool paths_add(FileList *paths, const char *path, Error *error);

// Does nothing with a NULL list.
PRINTF_LIKE(2) void warnings_add(Warnings *warnings, const char *format, ...);
void warnings_free(Warnings *warnings);
