// stop_times.txt, which is most of a feed. With a filter it is read twice: to learn which trips are
// wanted, and for their rows.
#include "load/gtfs/reader.h"

enum {
    TRIP_ID,
    STOP_ID,
    SEQUENCE,
    ARRIVAL,
    DEPARTURE,
    HEADSIGN,
};

static const TableForm form = {
    "stop_times.txt",
    {"trip_id", "stop_id", "stop_sequence", "arrival_time", "departure_time", "stop_headsign"},
    .required_count = 5};

static bool take_near_trip(void *context, const Row *row, Error *error) {
    Reader *reader = context;
    if (name_map_find(&reader->near_stop_ids, row->values[STOP_ID]) != 0) {
        name_map_add(&reader->near_trip_ids, row->values[TRIP_ID], row->line);
    }
    return is_within_limit(reader->near_trip_ids.count, LIMIT_FEED_IDS, "trips", error);
}

bool read_near_trips(Reader *reader, Error *error) {
    return reader_read(reader, &form, take_near_trip, reader, error);
}

static bool read_time(Reader *reader, const Row *row, uint32_t column, int32_t *time_s) {
    *time_s = -1;
    if (row->values[column][0] != '\0' && !clock_parse(row->values[column], time_s)) {
        reader_refuse(reader, row, column, "a time such as 08:05:00");
        return false;
    }
    return true;
}

static bool read_stop_time(Reader *reader, const Row *row, StopTime *stop_time) {
    if (row->flaw != NULL || !row_count(row, SEQUENCE, &stop_time->sequence)) {
        reader_refuse(reader, row, SEQUENCE, "a whole number");
        return false;
    }
    return read_time(reader, row, ARRIVAL, &stop_time->call.arrival_s) &&
           read_time(reader, row, DEPARTURE, &stop_time->call.departure_s);
}

static bool take_stop_time(void *context, const Row *row, Error *error) {
    Reader *reader = context;
    const uint32_t number = name_map_find(&reader->trip_ids, row->values[TRIP_ID]);
    if (number == 0) {
        return true;
    }
    Draft *draft = &reader->drafts.items[number - 1];
    StopTime stop_time = {.draft = number - 1, .line = row->line};
    if (!read_stop_time(reader, row, &stop_time)) {
        draft->is_spoilt = true;
        return true;
    }
    stop_time.call.stop = stop_named(reader, row, STOP_ID);
    if (ID_IS_NULL(draft->trip.headsign)) {
        stop_time.headsign = reader_text(reader, row, HEADSIGN);
    }
    ARRAY_PUSH(&reader->stop_times, stop_time);
    return is_within_limit(reader->feed->stops.count, LIMIT_FEED_IDS, "stops", error) &&
           is_within_limit(reader->feed->calls.count + reader->stop_times.count, LIMIT_FEED_ROWS,
                           "calls", error);
}

static int compare_stop_times(const void *left, const void *right) {
    const StopTime *a = left;
    const StopTime *b = right;
    if (a->draft != b->draft) {
        return COMPARE(a->draft, b->draft);
    }
    return a->sequence != b->sequence ? COMPARE(a->sequence, b->sequence)
                                      : COMPARE(a->line, b->line);
}

bool read_stop_times(Reader *reader, Error *error) {
    if (!reader_read(reader, &form, take_stop_time, reader, error)) {
        return false;
    }
    ARRAY_SORT(&reader->stop_times, compare_stop_times);
    return true;
}
