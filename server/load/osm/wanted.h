// The nodes whose places the second pass over a map looks for.
#pragma once

#include "load/osm/element.h"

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

// An ElementSink's `take`, with a Wanted as its context.
bool wanted_take(void *context, const Element *element, Error *error);

// The place of a listed node, which is NOWHERE if the file lacks it.
Coordinate wanted_place(Wanted *wanted, int64_t id);
