// Moves the drafts that prove sound into the feed, with the lines and calendars that they use.
#include "load/gtfs/reader.h"

#define SUBURBAN_SPACING_M 3000.0
#define LONG_DISTANCE_SPACING_M 20000.0

static LineId keep_line(Feed *feed, FeedRoute *route) {
    if (ID_IS_NULL(route->kept)) {
        route->kept = ID_AT(LineId, feed->lines.count);
        ARRAY_PUSH(&feed->lines, route->line);
    }
    return route->kept;
}

static CalendarId keep_calendar(Feed *feed, FeedService *service) {
    if (ID_IS_NULL(service->kept)) {
        service->kept = ID_AT(CalendarId, feed->calendars.count);
        ARRAY_PUSH(&feed->calendars, calendar_copy(&service->calendar));
    }
    return service->kept;
}

static bool keep(Reader *reader, const Draft *draft, uint32_t first_row, uint32_t row_count) {
    Feed *feed = reader->feed;
    FeedService *service = &reader->services.items[draft->service - 1];
    if (draft->is_spoilt || !service->is_defined) {
        return false;
    }
    const StopTime *rows = row_count > 0 ? &reader->stop_times.items[first_row] : NULL;
    if (rows == NULL || rows[0].sequence == rows[row_count - 1].sequence) {
        reader_complain(reader, "trips.txt", draft->row_line,
                        "trip_id \"%.80s\" has fewer than two stops in stop_times.txt",
                        texts_get(&feed->texts, draft->trip.id));
        return false;
    }
    FeedTrip trip = draft->trip;
    trip.first_call = feed->calls.count;
    if (!calls_add(reader, rows, row_count)) {
        return false;
    }
    trip.call_count = feed->calls.count - trip.first_call;
    trip.first_start = feed->starts_s.count;
    trip.start_count = draft->runs;
    if (draft->frequency != 0) {
        frequencies_expand(reader, draft->frequency);
    } else {
        ARRAY_PUSH(&feed->starts_s, feed->calls.items[trip.first_call].departure_s);
    }
    trip.headsign = ID_IS_NULL(trip.headsign) ? rows[0].headsign : trip.headsign;
    trip.line = keep_line(feed, &reader->routes.items[draft->route - 1]);
    trip.calendar = keep_calendar(feed, service);
    ARRAY_PUSH(&feed->trips, trip);
    return true;
}

// Most feeds give every train one type, but how far apart it calls tells them apart.
static void sort_out_railways(Feed *feed, uint32_t first_trip) {
    uint32_t *most_calls = NEW(uint32_t, feed->lines.count);
    for (uint32_t i = first_trip; i < feed->trips.count; i++) {
        const FeedTrip *trip = &feed->trips.items[i];
        Line *line = &feed->lines.items[ID_INDEX(trip->line)];
        uint32_t *most = &most_calls[ID_INDEX(trip->line)];
        if ((line->kind != LINE_RAIL && *most == 0) || trip->call_count <= *most) {
            continue;
        }
        *most = trip->call_count;
        double spacing_m = 0;
        for (uint32_t call = 1; call < trip->call_count; call++) {
            spacing_m += call_distance_m(feed, &feed->calls.items[trip->first_call + call]) /
                         (trip->call_count - 1);
        }
        const LineKind beyond_town =
            spacing_m > LONG_DISTANCE_SPACING_M ? LINE_LONG_DISTANCE : LINE_RAIL;
        line->kind = spacing_m < SUBURBAN_SPACING_M ? LINE_SUBURBAN : beyond_town;
    }
    free(most_calls);
}

static bool keep_each(Reader *reader, Error *error) {
    uint32_t row = 0;
    for (uint32_t i = 0; i < reader->drafts.count; i++) {
        const Draft *draft = &reader->drafts.items[i];
        const uint32_t first_row = row;
        while (row < reader->stop_times.count && reader->stop_times.items[row].draft == i) {
            row++;
        }
        if (!keep(reader, draft, first_row, row - first_row)) {
            reader->services.items[draft->service - 1].runs -= draft->runs;
            reader->feed->lost_trips++;
        }
        if (!is_within_limit(reader->feed->starts_s.count, LIMIT_FEED_IDS,
                             "trips, with frequencies expanded", error)) {
            error_prefix(error, "%s: ", reader->path);
            return false;
        }
    }
    return true;
}

bool keep_sound_trips(Reader *reader, Error *error) {
    Feed *feed = reader->feed;
    const uint32_t first_trip = feed->trips.count;
    const uint32_t first_calendar = feed->calendars.count;
    if (!keep_each(reader, error)) {
        return false;
    }
    // A feed of which nothing is left is broken, and not merely flawed.
    if (feed->trips.count == first_trip && reader->bad_rows.count > 0 &&
        (reader->drafts.count > 0 || !reader->has_sound_trip_row)) {
        *error = reader->first_bad_row;
        return false;
    }
    sort_out_railways(feed, first_trip);
    const Expiry expiry = days_add(reader);
    for (uint32_t i = first_calendar; i < feed->calendars.count; i++) {
        feed->calendars.items[i].expiry = expiry;
    }
    return true;
}
