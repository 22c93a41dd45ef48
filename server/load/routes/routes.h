// Makes a feed of a map's route relations, so that they are matched as a feed's trips are.
#pragma once

#include "load/gtfs/feed.h"
#include "load/input/format.h"

// Each relation that has a stop and some track in the file becomes a trip that runs on no day, and
// whose times only leave room for any route. Free the feed even if this fails.
bool routes_read(Feed *feed, const MapFile *map, Error *error);
