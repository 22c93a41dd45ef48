// A world's own lines, which become a feed and are matched to the track as any other is.
#include "load/file/sections.h"
#include "load/gtfs/feed.h"

#define NO_TIME (-1)

typedef struct {
    const World *world;
    Feed *feed;
    NameMap known_texts;
    NameMap line_names;
    NameMap trip_ids;
    FeedStopId *stops; // by station
    uint64_t runs_by_weekday[WEEK_DAYS];
} LineReader;

static TextId keep_text(LineReader *reader, const char *text) {
    return texts_add(&reader->feed->texts, &reader->known_texts, text);
}

static int32_t read_time(Value value, int32_t fallback_s) {
    int32_t time_s = fallback_s;
    if (value.present && !clock_parse(value_text(value, ""), &time_s)) {
        value_fail(value, "bad_value", "`%s` must be a time such as 08:05 or 25:10:30", value.key);
    }
    return time_s;
}

static uint8_t read_weekdays(Value days) {
    static const char *const names[WEEK_DAYS] = {"mon", "tue", "wed", "thu", "fri", "sat", "sun"};
    uint32_t weekdays = days.present ? 0 : (1U << WEEK_DAYS) - 1;
    VALUE_EACH (day, days) {
        weekdays |= 1U << VALUE_KEYWORD(day, names, 0);
    }
    return (uint8_t)weekdays;
}

static FeedStopId stop_at(LineReader *reader, StationId id) {
    FeedStopId *stop = &reader->stops[ID_INDEX(id)];
    if (ID_IS_NULL(*stop)) {
        const Station *station = world_station(reader->world, id);
        const TextId name = keep_text(reader, station->title);
        *stop = ID_AT(FeedStopId, reader->feed->stops.count);
        ARRAY_PUSH(&reader->feed->stops, (FeedStop){.id = keep_text(reader, station->name),
                                                    .name = name,
                                                    .at = NOWHERE,
                                                    .station = id});
    }
    return *stop;
}

// A station's id, or that and its times.
static void read_call(LineReader *reader, Value stop, int32_t *latest_s) {
    static const char *const keys[] = {"station", "arrive", "depart"};
    const bool is_plain = value_is(stop, NODE_SCALAR);
    if (!is_plain) {
        VALUE_KEYS(stop, "a stop of a trip", keys);
    }
    const StationId station = {value_lookup(is_plain ? stop : value_need(stop, "station"),
                                            &reader->world->station_names, "station")};
    const int32_t given_s = read_time(value_get(stop, "depart"), NO_TIME);
    const int32_t arrival_s = read_time(value_get(stop, "arrive"), given_s);
    const int32_t departure_s = given_s != NO_TIME ? given_s : arrival_s;
    if (arrival_s != NO_TIME && (arrival_s < *latest_s || departure_s < arrival_s)) {
        value_fail(stop, "bad_value", "the trip's times go back here; after midnight write 24:05");
    }
    *latest_s = MAXIMUM(*latest_s, departure_s);
    if (value_ok(stop)) {
        ARRAY_PUSH(&reader->feed->calls,
                   (FeedCall){stop_at(reader, station), arrival_s, departure_s});
    }
}

static Vec2 point_of(const LineReader *reader, const FeedCall *call) {
    const StationId station = reader->feed->stops.items[ID_INDEX(call->stop)].station;
    const Platform *platform = world_station(reader->world, station)->platforms.items;
    const Track *track = reader->world->track;
    return vec3_plan(
        cursor_pose(track, NULL,
                    cursor_at(track, platform->run, platform_middle_m(platform), FORWARD))
            .at);
}

static double hop_m(const void *context, const FeedCall *to) {
    return vec2_distance(point_of(context, to - 1), point_of(context, to));
}

static bool read_calls(LineReader *reader, Value stops, FeedTrip *trip) {
    Feed *feed = reader->feed;
    int32_t latest_s = 0;
    trip->first_call = feed->calls.count;
    VALUE_EACH (stop, stops) {
        read_call(reader, stop, &latest_s);
    }
    trip->call_count = feed->calls.count - trip->first_call;
    if (trip->call_count < 2 || trip->call_count > LIMIT_TRIP_CALLS) {
        return value_fail(stops, "bad_value", "a trip has from 2 to %d stops", LIMIT_TRIP_CALLS);
    }
    FeedCall *calls = &feed->calls.items[trip->first_call];
    if (calls[0].arrival_s == NO_TIME || calls[trip->call_count - 1].arrival_s == NO_TIME) {
        return value_fail(stops, "bad_value", "a trip's first and last stops need a time");
    }
    calls_fill_times(calls, trip->call_count, hop_m, reader);
    return value_ok(stops);
}

static void read_starts(Feed *feed, Value entry, FeedTrip *trip) {
    const int32_t first_s = feed->calls.items[trip->first_call].departure_s;
    const bool repeats = value_get(entry, "every_s").present || value_get(entry, "until").present;
    const Value until = repeats ? value_need(entry, "until") : value_get(entry, "until");
    const int32_t last_s = read_time(until, first_s);
    const uint32_t every_s =
        repeats ? value_integer(value_need(entry, "every_s"), (Range){1, DAY_S}, 1) : 1;
    if (last_s < first_s) {
        value_fail(until, "bad_value", "`until` is before the first departure");
        return;
    }
    trip->first_start = feed->starts_s.count;
    trip->start_count = 1 + (uint32_t)(last_s - first_s) / every_s;
    if (feed->starts_s.count + trip->start_count > LIMIT_FEED_IDS) {
        value_fail(entry, "too_large", "there are more than the limit of %d trips", LIMIT_FEED_IDS);
    }
    for (uint32_t i = 0; i < trip->start_count && value_ok(entry); i++) {
        ARRAY_PUSH(&feed->starts_s, first_s + (int32_t)(i * every_s));
    }
}

// Of the latest line. `number` counts its trips from 1.
static void read_trip(LineReader *reader, Value entry, uint32_t number) {
    static const char *const keys[] = {"id", "stops", "every_s", "until", "days", "destination"};
    VALUE_KEYS(entry, "a trip", keys);
    Feed *feed = reader->feed;
    FeedTrip trip = {.line = {feed->lines.count},
                     .calendar = ID_AT(CalendarId, feed->calendars.count)};
    const Value id = value_get(entry, "id");
    char *text =
        id.present
            ? text_copy(value_new_name(id, &reader->trip_ids, 1, "trip"))
            : text_format("%s-%u", texts_get(&feed->texts, ARRAY_LAST(&feed->lines).name), number);
    trip.id = keep_text(reader, text);
    free(text);
    trip.headsign = keep_text(reader, value_title(value_get(entry, "destination"), ""));
    const uint8_t weekdays = read_weekdays(value_get(entry, "days"));
    if (!read_calls(reader, value_need(entry, "stops"), &trip)) {
        return;
    }
    read_starts(feed, entry, &trip);
    ARRAY_PUSH(&feed->calendars,
               (Calendar){DATE_FIRST, DATE_LAST, weekdays, .expiry = {.last = DATE_LAST}});
    ARRAY_PUSH(&feed->trips, trip);
    for (uint32_t day = 0; day < WEEK_DAYS; day++) {
        reader->runs_by_weekday[day] += (weekdays >> day & 1U) != 0 ? trip.start_count : 0;
    }
}

static void read_line(LineReader *reader, Value entry) {
    static const char *const keys[] = {"id", "kind", "colour", "trips"};
    VALUE_KEYS(entry, "a line", keys);
    Line line = {.text_colour = NO_COLOUR};
    line.name =
        keep_text(reader, value_new_name(value_need(entry, "id"), &reader->line_names, 1, "line"));
    line.kind = VALUE_KEYWORD(value_get(entry, "kind"), line_kind_names, LINE_RAIL);
    line.colour = colour_read(value_get(entry, "colour"), NO_COLOUR);
    ARRAY_PUSH(&reader->feed->lines, line);
    uint32_t number = 0;
    VALUE_EACH (trip, value_need(entry, "trips")) {
        read_trip(reader, trip, ++number);
    }
}

void lines_read(const World *world, Feed *feed, Value list) {
    if (!list.present) {
        return;
    }
    LineReader reader = {world, feed, .stops = NEW(FeedStopId, world->stations.count)};
    VALUE_EACH (entry, list) {
        read_line(&reader, entry);
    }
    feed->runs_by_date = NEW(uint64_t, DATE_LAST.n + 1);
    for (Date date = DATE_FIRST; date.n <= DATE_LAST.n; date.n++) {
        feed->runs_by_date[date.n] = reader.runs_by_weekday[date_weekday(date)];
    }
    name_map_free(&reader.known_texts);
    name_map_free(&reader.line_names);
    name_map_free(&reader.trip_ids);
    free(reader.stops);
}
