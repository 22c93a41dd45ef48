// What a host can ask of a load.
#pragma once

#include "load/context/limits.h"
#include "load/context/progress.h"
#include "timetable/date.h"
#include "world/world.h"

#define TRAFFIC_DEFAULT (-1) // TRAFFIC_AUTO for a map; for a world file, its `traffic` or none
#define TRAFFIC_AUTO (-2)

// In degrees. A zeroed area is the whole map.
typedef struct {
    double west, south, east, north;
} MapArea;

// Borrows its paths.
typedef struct {
    const char *items[LIMIT_PATHS];
    uint32_t count;
} FileList;

typedef struct DayTally DayTally;

typedef struct {
    int32_t traffic; // how many AI trains to add, or one of the above
    uint64_t seed;
    MapArea area;
    KeepSide keep;      // unless it is KEEP_AUTO, for every kind of track
    FileList elevation; // files of heights, for a map
    FileList feeds;     // in GTFS
    Date date; // of their timetable; with none, `today` if they run then, or else the busiest
    Date today;
    DayTally *tally;        // to be told how that day fares, or NULL
    MapOrigin origin;       // of a map; if it is not known, the middle of its track
    LoadProgress *progress; // or NULL
} LoadOptions;

// Reads "WEST,SOUTH,EAST,NORTH".
bool map_area_parse(const char *text, MapArea *area, Error *error);

bool paths_add(FileList *paths, const char *path, Error *error);
