// One node, way or relation of OpenStreetMap, as the reader of each file format hands it on. Only
// the tags that matter to a railway and its land are kept.
#pragma once

#include "load/context/limits.h"
#include "world/world.h"

#define UNITS_PER_DEGREE 1e7

// In OpenStreetMap's own units, so that every format gives the same numbers.
typedef struct {
    int32_t longitude;
    int32_t latitude;
} Coordinate;

#define NOWHERE ((Coordinate){INT32_MIN, INT32_MIN})

typedef enum {
    TAG_RAILWAY,
    TAG_PUBLIC_TRANSPORT,
    TAG_NAME,
    TAG_SERVICE,
    TAG_USAGE,
    TAG_HIGHSPEED,
    TAG_MAXSPEED,
    TAG_MAXSPEED_FORWARD,
    TAG_MAXSPEED_BACKWARD,
    TAG_GAUGE,
    TAG_ELECTRIFIED,
    TAG_REF,
    TAG_LOCAL_REF,
    TAG_ONEWAY,
    TAG_PREFERRED_DIRECTION,
    TAG_BRIDGE,
    TAG_TUNNEL,
    TAG_LAYER,
    TAG_LEVEL,
    TAG_AREA,
    TAG_DISUSED,
    TAG_ABANDONED,
    TAG_PROPOSED,
    TAG_CONSTRUCTION,
    TAG_SWITCH,
    TAG_SIGNAL_MAIN,
    TAG_SIGNAL_COMBINED,
    TAG_MAIN_DEACTIVATED,
    TAG_COMBINED_DEACTIVATED,
    TAG_SIGNAL_DIRECTION,
    TAG_STATION,
    TAG_TRAIN,
    TAG_LIGHT_RAIL,
    TAG_SUBWAY,
    TAG_TRAM,
    TAG_BUS,
    TAG_MONORAIL,
    TAG_FUNICULAR,
    TAG_MINIATURE,
    TAG_INCLINE,
    TAG_RACK,
    TAG_TYPE,
    TAG_BUILDING,
    TAG_HIGHWAY,
    TAG_NATURAL,
    TAG_WATERWAY,
    TAG_LANDUSE,
    TAG_LEISURE,
    TAG_AMENITY,
    TAG_HEIGHT,
    TAG_BUILDING_LEVELS,
    TAG_ROOF_SHAPE,
    TAG_WIDTH,
    TAG_LANES,
    TAG_JUNCTION,
    TAG_ACCESS,
    TAG_LOCATION,
    TAG_ROUTE,
    TAG_COLOUR,
    TAG_TO,
    TAG_COUNT, // also stands for any other key
} TagKey;

// A way's node has an id, a place or both. A relation lists its ways as nodes that have only an id,
// each followed by its own nodes' places where the file gives them there.
typedef struct {
    int64_t id;
    Coordinate at;
} WayNode;

typedef struct {
    bool is_way;
    bool is_relation;
    int64_t id;
    uint32_t version; // 0 where the file does not say
    Coordinate at;
    ARRAY(WayNode) nodes;
    ARRAY(int64_t) member_nodes; // a relation's
    uint64_t tag_bits;           // by TagKey
    char tags[TAG_COUNT][LIMIT_TITLE_BYTES + 1];
} Element;

// Where a reader sends what it reads. A deleted element has only its id and version.
typedef struct {
    bool (*take)(void *context, const Element *element, Error *error);
    void *context;
    bool wants_ways;
    bool wants_relations; // and GeoJSON's polygons come as relations, in place of a way for each
                          // ring
    char remark[200];     // from an Overpass server that gave up
    uint32_t cut_tags;    // features of GeoJSON whose packed tags break off
} ElementSink;

void element_begin(Element *element, bool is_way, int64_t id);
void element_delete(Element *element);
void element_free(Element *element);
TagKey tag_key_find(const char *key, size_t length);

// The same for a column of a table, which may be in capitals and have '_' for ':'.
TagKey tag_key_of_column(const char *column);

void element_set_tag(Element *element, TagKey key, const char *value, size_t length);
bool element_add_node(Element *element, WayNode node, Error *error);

// Those beyond the limit for a way are passed over.
void element_add_member_node(Element *element, int64_t id);

// False for a place that is not on Earth.
bool coordinate_make(double longitude_deg, double latitude_deg, Coordinate *at, Error *error);

// "" for a tag that it lacks.
static inline const char *element_tag(const Element *element, TagKey key) {
    return (element->tag_bits >> key & 1) != 0 ? element->tags[key] : "";
}

// False unless both are known.
static inline bool version_is_older(uint32_t version, uint32_t than) {
    return version != 0 && version < than;
}

static inline bool coordinate_is_known(Coordinate at) {
    return at.latitude != NOWHERE.latitude;
}

static inline int coordinate_compare(Coordinate a, Coordinate b) {
    return a.longitude != b.longitude ? COMPARE(a.longitude, b.longitude)
                                      : COMPARE(a.latitude, b.latitude);
}

// The same, for qsort and bsearch.
static inline int coordinate_order(const void *a, const void *b) {
    return coordinate_compare(*(const Coordinate *)a, *(const Coordinate *)b);
}
