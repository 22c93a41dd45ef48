// Lays a feed's trips on a map's track.
#pragma once

#include "load/gtfs/tally.h"
#include "timetable/timetable.h"

// Reads `options->feeds`. The world gains the platforms that it lacked, and one-way track that
// trips have to run against becomes two-way, so its signals must be placed afterwards. NULL on
// error.
Timetable *match_feeds(World *world, const LoadOptions *options, DayTally *tally,
                       Warnings *warnings, Error *error);
