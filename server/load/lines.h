// Gives a world that has just been read the timetable that it is to run, if any.
#pragma once

#include "load/gtfs/feed.h"
#include "load/input/format.h"

// The first that there is of: the options' feeds, a world file's `own` lines, and for automatic
// traffic the route relations of its map, with made-up lines through one-way track. `map` is
// NULL for a world file.
bool lines_add(World *world, const Feed *own, const MapFile *map, const LoadOptions *options,
               Warnings *warnings, Error *error);
