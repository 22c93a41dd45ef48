// Makes a trip's calls of its rows, with every time given and in order.
#include "load/gtfs/reader.h"
#include "load/osm/projection.h"

#define FILE_NAME "stop_times.txt"

static const FeedStop *stop_of(const Feed *feed, const FeedCall *call) {
    return &feed->stops.items[ID_INDEX(call->stop)];
}

// Some feeds go from 23:59 to 00:01, where the reference has 24:01.
static bool move_on(int32_t *time_s, int32_t *latest_s) {
    *time_s += *time_s < *latest_s - DAY_S / 2 ? DAY_S : 0;
    const bool is_in_order = *time_s >= *latest_s;
    *latest_s = *time_s;
    return is_in_order;
}

static bool add_call(Reader *reader, const StopTime *row, bool is_end, int32_t *latest_s) {
    FeedCall call = row->call;
    const FeedStop *stop = stop_of(reader->feed, &call);
    call.arrival_s = call.arrival_s >= 0 ? call.arrival_s : call.departure_s;
    call.departure_s = call.departure_s >= 0 ? call.departure_s : call.arrival_s;
    if (!coordinate_is_known(stop->at)) {
        reader_complain(reader, FILE_NAME, row->line, "stop_id \"%.80s\" has no place in stops.txt",
                        texts_get(&reader->feed->texts, stop->id));
        return false;
    }
    if (call.arrival_s < 0 && is_end) {
        reader_complain(reader, FILE_NAME, row->line, "a trip's first and last stops need a time");
        return false;
    }
    if (call.arrival_s >= 0 &&
        (!move_on(&call.arrival_s, latest_s) || !move_on(&call.departure_s, latest_s))) {
        reader_complain(reader, FILE_NAME, row->line, "the trip's times go back here");
        return false;
    }
    ARRAY_PUSH(&reader->feed->calls, call);
    return true;
}

double call_distance_m(const void *feed, const FeedCall *to) {
    const Projection projection = projection_at(stop_of(feed, to - 1)->at);
    return vec2_length(projection_apply(&projection, stop_of(feed, to)->at));
}

static bool add_rows(Reader *reader, const StopTime *rows, uint32_t count) {
    if (count > LIMIT_TRIP_CALLS) {
        reader_complain(reader, FILE_NAME, rows[0].line,
                        "its trip has more than the limit of %d calls", LIMIT_TRIP_CALLS);
        return false;
    }
    int32_t latest_s = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool is_repeat = i > 0 && rows[i].sequence == rows[i - 1].sequence;
        if (is_repeat && memcmp(&rows[i].call, &rows[i - 1].call, sizeof rows->call) != 0) {
            reader_complain(reader, FILE_NAME, rows[i].line,
                            "its trip has stop_sequence %u already, in line %u", rows[i].sequence,
                            rows[i - 1].line);
            return false;
        }
        const bool is_end = i == 0 || rows[i].sequence == rows[count - 1].sequence;
        if (!is_repeat && !add_call(reader, &rows[i], is_end, &latest_s)) {
            return false;
        }
    }
    return true;
}

bool calls_add(Reader *reader, const StopTime *rows, uint32_t count) {
    Feed *feed = reader->feed;
    const uint32_t first = feed->calls.count;
    if (!add_rows(reader, rows, count)) {
        feed->calls.count = first;
        return false;
    }
    calls_fill_times(&feed->calls.items[first], feed->calls.count - first, call_distance_m, feed);
    return true;
}
