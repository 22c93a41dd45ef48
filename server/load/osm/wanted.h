// The nodes whose places the second pass over a map looks for.
#pragma once

#include "load/osm/read.h"

typedef struct {
    int64_t id;
    Coordinate at;
    uint32_t version; // that gave the place
} WantedNode;

typedef struct {
    ARRAY(WantedNode) nodes; // by id
    uint32_t hint;           // where the last search ended; most files are sorted
} Wanted;

// Those of the nodes that have no place yet. The caller frees the array.
Wanted wanted_list(const WayNode *nodes, uint32_t count);

// For a list that was filled some other way.
void wanted_sort(Wanted *wanted);

bool wanted_has(Wanted *wanted, int64_t id);

// Gives each of the nodes that has no place yet the one in the list, if it is there.
void wanted_locate(Wanted *wanted, WayNode *nodes, uint32_t count);

// The same from a further pass over the file. One that the file lacks stays NOWHERE.
bool wanted_read(WayNode *nodes, uint32_t count, Input *input, Format format, Error *error);
