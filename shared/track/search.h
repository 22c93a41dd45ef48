// The cheapest path along the track, with no reversal on the way. Searches are bounded by a count
// of legs and not by time, so they replay exactly.
#pragma once

#include "track/cursor.h"

// What a metre of this leg costs: at least 1, or INFINITY to keep off it.
typedef double LegWeight(const void *context, LegId leg);

typedef struct {
    Cursor from;
    const Cursor *goals; // any one will do, reached in the direction that it faces
    uint32_t goal_count;
    LegWeight *weight; // NULL weighs every leg at 1 and keeps to one-way tracks
    const void *context;
    uint32_t leg_limit; // the most legs to look at; 0 for all
} PathQuery;

// Owns its legs, and may be used for one search after another. A zeroed path is empty.
typedef struct {
    Legs legs;     // from the start's leg to the goal's
    uint32_t goal; // index in the query
    double length_m;
    double cost;
} Path;

// Working memory for searches on one track.
typedef struct PathSearch PathSearch;

PathSearch *path_search_create(const Track *track);
void path_search_free(PathSearch *search);

// No path leads over a turntable, since its deck may point anywhere.
bool path_search_run(PathSearch *search, const PathQuery *query, Path *path);

// The cost from the last search's start to a place, or INFINITY if that search did not get there.
// A search with no goals visits all that can be reached.
double path_search_cost(const PathSearch *search, Cursor place);
