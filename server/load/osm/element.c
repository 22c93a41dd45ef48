#include "load/osm/element.h"

static const char *const tag_keys[TAG_COUNT] = {
    [TAG_RAILWAY] = "railway",
    [TAG_PUBLIC_TRANSPORT] = "public_transport",
    [TAG_NAME] = "name",
    [TAG_SERVICE] = "service",
    [TAG_USAGE] = "usage",
    [TAG_HIGHSPEED] = "highspeed",
    [TAG_MAXSPEED] = "maxspeed",
    [TAG_MAXSPEED_FORWARD] = "maxspeed:forward",
    [TAG_MAXSPEED_BACKWARD] = "maxspeed:backward",
    [TAG_GAUGE] = "gauge",
    [TAG_ELECTRIFIED] = "electrified",
    [TAG_REF] = "ref",
    [TAG_LOCAL_REF] = "local_ref",
    [TAG_ONEWAY] = "oneway",
    [TAG_PREFERRED_DIRECTION] = "railway:preferred_direction",
    [TAG_BRIDGE] = "bridge",
    [TAG_TUNNEL] = "tunnel",
    [TAG_LAYER] = "layer",
    [TAG_LEVEL] = "level",
    [TAG_AREA] = "area",
    [TAG_DISUSED] = "disused",
    [TAG_ABANDONED] = "abandoned",
    [TAG_PROPOSED] = "proposed",
    [TAG_CONSTRUCTION] = "construction",
    [TAG_SWITCH] = "railway:switch",
    [TAG_SIGNAL_MAIN] = "railway:signal:main",
    [TAG_SIGNAL_COMBINED] = "railway:signal:combined",
    [TAG_MAIN_DEACTIVATED] = "railway:signal:main:deactivated",
    [TAG_COMBINED_DEACTIVATED] = "railway:signal:combined:deactivated",
    [TAG_SIGNAL_DIRECTION] = "railway:signal:direction",
    [TAG_STATION] = "station",
    [TAG_TRAIN] = "train",
    [TAG_LIGHT_RAIL] = "light_rail",
    [TAG_SUBWAY] = "subway",
    [TAG_TRAM] = "tram",
    [TAG_BUS] = "bus",
    [TAG_MONORAIL] = "monorail",
    [TAG_FUNICULAR] = "funicular",
    [TAG_MINIATURE] = "miniature",
    [TAG_INCLINE] = "incline",
    [TAG_RACK] = "rack",
    [TAG_TYPE] = "type",
    [TAG_BUILDING] = "building",
    [TAG_HIGHWAY] = "highway",
    [TAG_NATURAL] = "natural",
    [TAG_WATERWAY] = "waterway",
    [TAG_LANDUSE] = "landuse",
    [TAG_LEISURE] = "leisure",
    [TAG_AMENITY] = "amenity",
    [TAG_HEIGHT] = "height",
    [TAG_BUILDING_LEVELS] = "building:levels",
    [TAG_ROOF_SHAPE] = "roof:shape",
    [TAG_WIDTH] = "width",
    [TAG_LANES] = "lanes",
    [TAG_JUNCTION] = "junction",
    [TAG_ACCESS] = "access",
    [TAG_LOCATION] = "location",
    [TAG_ROUTE] = "route",
    [TAG_COLOUR] = "colour",
    [TAG_TO] = "to",
};

_Static_assert(TAG_COUNT <= 64, "an element's tags are bits of one word");

void element_begin(Element *element, bool is_way, int64_t id) {
    element->is_way = is_way;
    element->is_relation = false;
    element->id = id;
    element->version = 0;
    element_delete(element);
}

void element_delete(Element *element) {
    element->at = NOWHERE;
    element->nodes.count = element->member_nodes.count = 0;
    element->tag_bits = 0;
}

void element_free(Element *element) {
    ARRAY_FREE(&element->nodes);
    ARRAY_FREE(&element->member_nodes);
}

TagKey tag_key_find(const char *key, size_t length) {
    for (TagKey i = 0; length > 0 && i < TAG_COUNT; i++) {
        if (tag_keys[i][0] == key[0] && strlen(tag_keys[i]) == length &&
            memcmp(tag_keys[i], key, length) == 0) {
            return i;
        }
    }
    return TAG_COUNT;
}

static bool names_key(const char *column, const char *key) {
    for (; *key != '\0'; column++, key++) {
        const int letter = *column >= 'A' && *column <= 'Z' ? *column - 'A' + 'a' : *column;
        if (letter != *key && (letter != '_' || *key != ':')) {
            return false;
        }
    }
    return *column == '\0';
}

TagKey tag_key_of_column(const char *column) {
    TagKey key = 0;
    while (key < TAG_COUNT && !names_key(column, tag_keys[key])) {
        key++;
    }
    return key;
}

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r';
}

void element_set_tag(Element *element, TagKey key, const char *value, size_t length) {
    if (key == TAG_COUNT) {
        return;
    }
    char text[LIMIT_TITLE_BYTES + 2]; // one more than fits, so that text_store cuts at a character
    size_t kept = 0;
    for (size_t i = 0; i < length && kept + 1 < sizeof text; i++) {
        if (!is_blank(value[i])) {
            text[kept++] = value[i];
        } else if (kept > 0 && text[kept - 1] != ' ') {
            text[kept++] = ' ';
        }
    }
    text[kept > 0 && text[kept - 1] == ' ' ? kept - 1 : kept] = '\0';
    text_store(element->tags[key], sizeof element->tags[key], text);
    element->tag_bits |= UINT64_C(1) << key;
}

bool element_add_node(Element *element, WayNode node, Error *error) {
    ARRAY_PUSH(&element->nodes, node);
    return element->nodes.count <= LIMIT_WAY_NODES ||
           FAIL(error, "too_large", "a way has more than the limit of %d nodes", LIMIT_WAY_NODES);
}

void element_add_member_node(Element *element, int64_t id) {
    if (element->member_nodes.count < LIMIT_WAY_NODES) {
        ARRAY_PUSH(&element->member_nodes, id);
    }
}

bool coordinate_make(double longitude_deg, double latitude_deg, Coordinate *at, Error *error) {
    if (!(fabs(longitude_deg) <= 180 && fabs(latitude_deg) <= 90)) {
        return FAIL(error, "bad_map", "latitude %g, longitude %g is not a place on Earth",
                    latitude_deg, longitude_deg);
    }
    *at = (Coordinate){(int32_t)round(longitude_deg * UNITS_PER_DEGREE),
                       (int32_t)round(latitude_deg * UNITS_PER_DEGREE)};
    return true;
}
