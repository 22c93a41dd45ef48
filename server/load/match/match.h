// Lays a feed's trips, or a map's own routes, on its track.
#pragma once

#include "load/gtfs/tally.h"
#include "load/input/format.h"
#include "timetable/timetable.h"

// Reads `options->feeds`. The world gains the platforms that it lacked, and one-way track that
// trips have to run against becomes two-way, so its signals must be placed afterwards. NULL on
// error.
Timetable *match_feeds(World *world, const LoadOptions *options, DayTally *tally,
                       Warnings *warnings, Error *error);

// The same for the route relations of the map that the world was made of. They give lines and
// patterns, and no trips.
Timetable *match_routes(World *world, const MapFile *map, const LoadOptions *options,
                        Warnings *warnings, Error *error);

// The same for the `lines` of a world file. No track or platform is added.
Timetable *match_own_lines(World *world, const Feed *lines, const LoadOptions *options,
                           DayTally *tally, Warnings *warnings);
