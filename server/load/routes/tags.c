#include "load/routes/tags.h"

static bool is(const Element *element, TagKey key, const char *value) {
    return text_is_keyword(element_tag(element, key), value);
}

bool route_kind(const Element *relation, LineKind *kind) {
    static const struct {
        const char *route;
        const char *service; // NULL for any
        LineKind kind;
    } kinds[] = {
        {"tram", NULL, LINE_TRAM},
        {"light_rail", NULL, LINE_TRAM},
        {"subway", NULL, LINE_METRO},
        {"train", "commuter", LINE_SUBURBAN},
        {"train", "long_distance", LINE_LONG_DISTANCE},
        {"train", "high_speed", LINE_LONG_DISTANCE},
        {"train", "night", LINE_LONG_DISTANCE},
        {"train", NULL, LINE_RAIL},
    };
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++) {
        if (is(relation, TAG_ROUTE, kinds[i].route) &&
            (kinds[i].service == NULL || is(relation, TAG_SERVICE, kinds[i].service))) {
            *kind = kinds[i].kind;
            return is(relation, TAG_TYPE, "route") && !is(relation, TAG_DISUSED, "yes");
        }
    }
    return false;
}

uint32_t route_colour(const Element *relation) {
    // As CSS has them.
    static const struct {
        const char *name;
        uint32_t colour;
    } names[] = {
        {"black", 0x000000}, {"gray", 0x808080},   {"grey", 0x808080},   {"silver", 0xC0C0C0},
        {"white", 0xFFFFFF}, {"maroon", 0x800000}, {"red", 0xFF0000},    {"purple", 0x800080},
        {"green", 0x008000}, {"lime", 0x00FF00},   {"olive", 0x808000},  {"yellow", 0xFFFF00},
        {"navy", 0x000080},  {"blue", 0x0000FF},   {"teal", 0x008080},   {"aqua", 0x00FFFF},
        {"pink", 0xFFC0CB},  {"brown", 0xA52A2A},  {"orange", 0xFFA500}, {"fuchsia", 0xFF00FF},
    };
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        if (is(relation, TAG_COLOUR, names[i].name)) {
            return names[i].colour;
        }
    }
    const char *digits = element_tag(relation, TAG_COLOUR);
    digits += digits[0] == '#';
    const size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] != '\0' || (count != 3 && count != 6)) {
        return NO_COLOUR;
    }
    const uint32_t value = (uint32_t)strtoul(digits, NULL, 16);
    return count == 6 ? value : ((value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF)) * 0x11;
}

bool route_way_is_platform(const Element *way) {
    return is(way, TAG_RAILWAY, "platform") || is(way, TAG_PUBLIC_TRANSPORT, "platform");
}
