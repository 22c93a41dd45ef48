#include "load/gtfs/feed.h"

void feed_free(Feed *feed) {
    ARRAY_EACH (Calendar, calendar, &feed->calendars) {
        ARRAY_FREE(&calendar->exceptions);
    }
    ARRAY_FREE(&feed->texts);
    ARRAY_FREE(&feed->lines);
    ARRAY_FREE(&feed->calendars);
    ARRAY_FREE(&feed->stops);
    ARRAY_FREE(&feed->trips);
    ARRAY_FREE(&feed->calls);
    ARRAY_FREE(&feed->starts_s);
    ARRAY_FREE(&feed->shapes);
    ARRAY_FREE(&feed->points);
    free(feed->runs_by_date);
}
