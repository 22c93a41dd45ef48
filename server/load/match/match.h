// Lays a feed's trips, or a map's own routes, on its track.
#pragma once

#include "load/gtfs/tally.h"
#include "timetable/timetable.h"

// Reads `options->feeds`. The world gains the platforms that it lacked, and one-way track that
// trips have to run against becomes two-way, so its signals must be placed afterwards. NULL on
// error.
Timetable *match_feeds(World *world, const LoadOptions *options, DayTally *tally,
                       Warnings *warnings, Error *error);

// The same for the route relations of the map that the world was made of. They give lines and
// patterns, and no trips.
Timetable *match_routes(World *world, const char *map_path, const LoadOptions *options,
                        Warnings *warnings, Error *error);

// The same for the `lines` of a world file, in `options->own_lines`. No track or platform is added.
Timetable *match_own_lines(World *world, const LoadOptions *options, DayTally *tally,
                           Warnings *warnings);
