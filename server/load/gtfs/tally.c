#include "load/gtfs/tally.h"

#include "load/gtfs/gtfs.h"

DayTally tally_of_feed(const Feed *feed, const LoadOptions *options, Warnings *warnings) {
    const Date date = feed_choose_date(feed, options, warnings);
    return (DayTally){
        .date = date, .trips = feed->runs_by_date[date.n], .bad_rows = feed->bad_rows};
}

bool tally_feeds(const LoadOptions *options, DayTally *tally, Warnings *warnings, Error *error) {
    Feed feed;
    const bool ok = feed_read(&feed, options, NULL, warnings, error);
    *tally = ok ? tally_of_feed(&feed, options, warnings) : (DayTally){0};
    feed_free(&feed);
    return ok;
}

void tally_free(DayTally *tally) {
    ARRAY_EACH (Unrouted, unrouted, &tally->unrouted) {
        free(unrouted->trip);
        free(unrouted->line);
        free(unrouted->reason);
    }
    ARRAY_FREE(&tally->unrouted);
}
