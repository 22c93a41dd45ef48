// The railway in an OpenStreetMap file. The file is read twice, for the ways and then for their
// nodes, so their order does not matter and the rest of the map takes no memory.
#pragma once

#include "load/input/format.h"
#include "load/osm/meaning.h"

typedef struct {
    uint32_t first_node;
    uint32_t node_count;
    uint32_t facility; // an index + 1, for a station's or a platform's outline; 0 for track
    bool is_foreign;   // a monorail or the like, which is kept only while the file is read
    int32_t level;
    WayDetails details;
    WayTraits traits;
} Way;

// Owns its arrays and names. A zeroed survey is empty.
typedef struct {
    ARRAY(Way) ways;
    ARRAY(WayNode) nodes;       // one that the file lacks is NOWHERE
    ARRAY(Facility) facilities; // in an order that ids have no part in
    bool has_elements;          // of any kind
    bool has_land;              // beyond what belongs to the railway
    uint32_t unused_ways;
    uint32_t cut_tags;
    char remark[200];
} Survey;

bool survey_read(Survey *survey, Input *input, Format format, Error *error);
void survey_free(Survey *survey);
