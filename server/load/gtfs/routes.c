// agency.txt and routes.txt.
#include "load/gtfs/reader.h"

enum {
    ROUTE_ID,
    ROUTE_TYPE,
    SHORT_NAME,
    LONG_NAME,
    COLOUR,
    TEXT_COLOUR,
};

static const TableForm agency_form = {"agency.txt", {"agency_timezone"}, .has_prose = true};

static const TableForm routes_form = {"routes.txt",
                                      {"route_id", "route_type", "route_short_name",
                                       "route_long_name", "route_color", "route_text_color"},
                                      .required_count = 2,
                                      .has_prose = true};

// The reference's types, and then the extended ones. The first range that holds a type counts.
static const struct {
    uint32_t first;
    uint32_t last;
    LineKind kind; // LINE_KIND_COUNT for what does not run on two rails
} route_types[] = {
    {0, 0, LINE_TRAM},
    {1, 1, LINE_METRO},
    {2, 2, LINE_RAIL},
    {5, 5, LINE_TRAM},
    {101, 102, LINE_LONG_DISTANCE},
    {105, 105, LINE_LONG_DISTANCE},
    {109, 109, LINE_SUBURBAN},
    {100, 199, LINE_RAIL},
    {300, 399, LINE_SUBURBAN},
    {405, 405, LINE_KIND_COUNT}, // a monorail
    {400, 699, LINE_METRO},
    {900, 999, LINE_TRAM},
};

static LineKind kind_of(uint32_t type) {
    for (uint32_t i = 0; i < COUNT_OF(route_types); i++) {
        if (type >= route_types[i].first && type <= route_types[i].last) {
            return route_types[i].kind;
        }
    }
    return LINE_KIND_COUNT;
}

// A spreadsheet drops the zeros that one begins with.
static uint32_t read_colour(Reader *reader, const Row *row, uint32_t column) {
    const char *digits = row->values[column] + (row->values[column][0] == '#');
    const size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (count > 6 || digits[count] != '\0') {
        reader_refuse(reader, row, column, "six hexadecimal digits");
        return NO_COLOUR;
    }
    return count > 0 ? (uint32_t)strtoul(digits, NULL, 16) : NO_COLOUR;
}

static Line read_line(Reader *reader, const Row *row, LineKind kind) {
    const bool has_short_name = row->values[SHORT_NAME][0] != '\0';
    const uint32_t other_name = row->values[LONG_NAME][0] != '\0' ? LONG_NAME : ROUTE_ID;
    Line line = {.kind = kind};
    line.name = reader_text(reader, row, has_short_name ? SHORT_NAME : other_name);
    line.title = has_short_name ? reader_text(reader, row, LONG_NAME) : (TextId){0};
    line.colour = read_colour(reader, row, COLOUR);
    line.text_colour = read_colour(reader, row, TEXT_COLOUR);
    return line;
}

static bool take_route(void *context, const Row *row, Error *error) {
    Reader *reader = context;
    uint32_t type = 0;
    if (row->flaw != NULL || !row_count(row, ROUTE_TYPE, &type)) {
        reader_refuse(reader, row, ROUTE_TYPE, "a whole number");
        return true;
    }
    const LineKind kind = kind_of(type);
    const bool is_rail = kind != LINE_KIND_COUNT;
    if (!name_map_add(&reader->route_ids, row->values[ROUTE_ID],
                      is_rail ? reader->routes.count + 1 : NOT_RAIL)) {
        reader_refuse(reader, row, ROUTE_ID, "unique");
    } else if (is_rail) {
        ARRAY_PUSH(&reader->routes, (FeedRoute){.line = read_line(reader, row, kind)});
    }
    return is_within_limit(reader->route_ids.count, LIMIT_FEED_IDS, "routes", error);
}

bool read_routes(Reader *reader, Error *error) {
    return reader_read(reader, &routes_form, take_route, reader, error);
}

// All of a feed's agencies have the same zone.
static bool take_agency(void *context, const Row *row, __attribute__((unused)) Error *error) {
    Reader *reader = context;
    if (ID_IS_NULL(reader->feed->time_zone) && row->flaw == NULL) {
        reader->feed->time_zone = reader_text(reader, row, 0);
    }
    return true;
}

bool read_agencies(Reader *reader, Error *error) {
    return reader_read(reader, &agency_form, take_agency, reader, error);
}
