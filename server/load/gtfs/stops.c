// stops.txt. It is read for the stops near the map, for those that the wanted trips call at, and
// for their stations, so that no other takes memory.
#include "load/gtfs/reader.h"

enum {
    STOP_ID,
    LATITUDE,
    LONGITUDE,
    NAME,
    PARENT,
    PLATFORM_CODE,
};

static const TableForm form = {
    "stops.txt",
    {"stop_id", "stop_lat", "stop_lon", "stop_name", "parent_station", "platform_code"},
    .required_count = 3,
    .has_prose = true};

typedef struct {
    bool is_read;
    FeedStopId parent;
} StopNote;

typedef struct {
    Reader *reader;
    ARRAY(StopNote) notes; // by stop
} StopPass;

// One with no place may get its station's, or else its trips have to be told of.
static bool take_near_stop(void *context, const Row *row, Error *error) {
    Reader *reader = context;
    Coordinate at = NOWHERE;
    if (!row_coordinate(row, LATITUDE, &at) ||
        reader->filter->passes(reader->filter->context, at)) {
        name_map_add(&reader->near_stop_ids, row->values[STOP_ID], 1);
    }
    return is_within_limit(reader->near_stop_ids.count, LIMIT_FEED_IDS, "stops", error);
}

bool read_near_stops(Reader *reader, Error *error) {
    return reader_read(reader, &form, take_near_stop, reader, error);
}

FeedStopId stop_named(Reader *reader, const Row *row, uint32_t column) {
    Feed *feed = reader->feed;
    if (name_map_add(&reader->stop_ids, row->values[column], feed->stops.count + 1)) {
        ARRAY_PUSH(&feed->stops, (FeedStop){.id = reader_text(reader, row, column), .at = NOWHERE});
    }
    return (FeedStopId){name_map_find(&reader->stop_ids, row->values[column])};
}

static StopNote *note_of(StopPass *pass, FeedStopId stop) {
    while (pass->notes.count < stop.n) {
        ARRAY_PUSH(&pass->notes, (StopNote){0});
    }
    return &pass->notes.items[ID_INDEX(stop)];
}

static Coordinate read_place(Reader *reader, const Row *row) {
    Coordinate at = NOWHERE;
    const bool is_left_to_station =
        row->flaw == NULL && row->values[PARENT][0] != '\0' && row->values[LATITUDE][0] == '\0';
    if (row_coordinate(row, LATITUDE, &at) || is_left_to_station) {
        return at;
    }
    if (row->flaw != NULL) {
        reader_refuse(reader, row, LATITUDE, "");
    } else {
        reader_complain(reader, form.file, row->line,
                        "stop_lat \"%.40s\" and stop_lon \"%.40s\" are not degrees on Earth",
                        row->values[LATITUDE], row->values[LONGITUDE]);
    }
    return NOWHERE;
}

static bool take_stop(void *context, const Row *row, Error *error) {
    StopPass *pass = context;
    Reader *reader = pass->reader;
    const FeedStopId id = {name_map_find(&reader->stop_ids, row->values[STOP_ID])};
    if (ID_IS_NULL(id) || note_of(pass, id)->is_read) {
        return true;
    }
    const bool has_parent = row->flaw == NULL && row->values[PARENT][0] != '\0';
    const FeedStopId parent = has_parent ? stop_named(reader, row, PARENT) : (FeedStopId){0};
    *note_of(pass, id) = (StopNote){true, parent};
    FeedStop *stop = &reader->feed->stops.items[ID_INDEX(id)];
    stop->at = read_place(reader, row);
    stop->name = reader_text(reader, row, NAME);
    stop->platform_code = reader_text(reader, row, PLATFORM_CODE);
    return is_within_limit(reader->feed->stops.count, LIMIT_FEED_IDS, "stops", error);
}

static void inherit(FeedStop *stop, const FeedStop *station) {
    stop->name = ID_IS_NULL(station->name) ? stop->name : station->name;
    stop->at = coordinate_is_known(stop->at) ? stop->at : station->at;
}

bool read_stops(Reader *reader, Error *error) {
    Feed *feed = reader->feed;
    StopPass pass = {.reader = reader};
    const uint32_t called_at = feed->stops.count;
    bool ok = reader_read(reader, &form, take_stop, &pass, error);
    // A station may come before the stop that names it.
    if (ok && feed->stops.count > called_at) {
        ok = reader_read(reader, &form, take_stop, &pass, error);
    }
    for (uint32_t i = 0; i < pass.notes.count; i++) {
        if (!ID_IS_NULL(pass.notes.items[i].parent)) {
            inherit(&feed->stops.items[i],
                    &feed->stops.items[ID_INDEX(pass.notes.items[i].parent)]);
        }
    }
    ARRAY_FREE(&pass.notes);
    return ok;
}
