// trips.txt. Every rail trip is counted, and those that are wanted become drafts.
#include "load/gtfs/reader.h"

enum {
    TRIP_ID,
    ROUTE_ID,
    SERVICE_ID,
    HEADSIGN,
    SHORT_NAME,
    BLOCK_ID,
    SHAPE_ID,
};

static const TableForm form = {"trips.txt",
                               {"trip_id", "route_id", "service_id", "trip_headsign",
                                "trip_short_name", "block_id", "shape_id"},
                               .required_count = 3};

static uint32_t service_of(Reader *reader, const Row *row) {
    if (name_map_add(&reader->service_ids, row->values[SERVICE_ID], reader->services.count + 1)) {
        ARRAY_PUSH(&reader->services, (FeedService){.line = row->line});
    }
    return name_map_find(&reader->service_ids, row->values[SERVICE_ID]);
}

static uint32_t block_of(Reader *reader, const char *id) {
    if (id[0] != '\0' && name_map_add(&reader->block_ids, id, reader->feed->block_count + 1)) {
        reader->feed->block_count++;
    }
    return name_map_find(&reader->block_ids, id);
}

static ShapeId shape_of(Reader *reader, const char *id) {
    if (id[0] != '\0' && name_map_add(&reader->shape_ids, id, reader->feed->shapes.count + 1)) {
        ARRAY_PUSH(&reader->feed->shapes, (Shape){0});
    }
    return (ShapeId){name_map_find(&reader->shape_ids, id)};
}

static void add_draft(Reader *reader, const Row *row, Draft draft) {
    draft.trip.id = reader_text(reader, row, TRIP_ID);
    draft.trip.headsign = reader_text(reader, row, HEADSIGN);
    draft.trip.number = reader_text(reader, row, SHORT_NAME);
    draft.trip.block = block_of(reader, row->values[BLOCK_ID]);
    draft.trip.shape = shape_of(reader, row->values[SHAPE_ID]);
    ARRAY_PUSH(&reader->drafts, draft);
    name_map_add(&reader->trip_ids, row->values[TRIP_ID], reader->drafts.count);
}

static bool is_sound(Reader *reader, const Row *row, Draft *draft) {
    const char *id = row->values[TRIP_ID];
    if (row->flaw != NULL || draft->route == 0) {
        reader_refuse(reader, row, ROUTE_ID, "in routes.txt");
        return false;
    }
    if (id[0] == '\0' || name_map_find(&reader->trip_ids, id) != 0) {
        reader_refuse(reader, row, TRIP_ID, "a unique id");
        return false;
    }
    return draft->frequency == 0 || frequencies_count(reader, draft->frequency, &draft->runs);
}

static bool take_trip(void *context, const Row *row, Error *error) {
    Reader *reader = context;
    const char *id = row->values[TRIP_ID];
    const bool is_near = name_map_find(&reader->near_trip_ids, id) != 0;
    name_map_remove(&reader->near_trip_ids, id);
    Draft draft = {.route = name_map_find(&reader->route_ids, row->values[ROUTE_ID]),
                   .frequency = frequencies_claim(reader, id),
                   .runs = 1,
                   .row_line = row->line};
    if (draft.route != NOT_RAIL && !is_sound(reader, row, &draft)) {
        reader->feed->lost_trips++;
        return true;
    }
    reader->has_sound_trip_row = true;
    if (draft.route == NOT_RAIL) {
        return true;
    }
    draft.service = service_of(reader, row);
    reader->services.items[draft.service - 1].runs += draft.runs;
    if (reader->filter == NULL || is_near) {
        add_draft(reader, row, draft);
    }
    return is_within_limit(reader->services.count, LIMIT_FEED_IDS, "services", error) &&
           is_within_limit(reader->feed->trips.count + reader->drafts.count, LIMIT_FEED_IDS,
                           "trips", error);
}

static int compare_lines(const void *a, const void *b) {
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

// A slip in a call's trip_id would otherwise take that call from its trip unseen.
static void find_stray_calls(Reader *reader) {
    const NameMap *strays = &reader->near_trip_ids;
    Indices lines = {0};
    for (uint32_t i = 0; i < strays->capacity; i++) {
        if (strays->entries[i].name != NULL) {
            ARRAY_PUSH(&lines, strays->entries[i].value);
        }
    }
    ARRAY_SORT(&lines, compare_lines);
    ARRAY_EACH (const uint32_t, line, &lines) {
        reader_complain(reader, "stop_times.txt", *line, "its trip_id is not in trips.txt");
    }
    ARRAY_FREE(&lines);
}

bool read_trips(Reader *reader, Error *error) {
    if (!reader_read(reader, &form, take_trip, reader, error)) {
        return false;
    }
    frequencies_find_strays(reader);
    find_stray_calls(reader);
    return true;
}
