#include "load/gtfs/tally.h"

#include "load/gtfs/feed.h"

bool tally_feeds(const LoadOptions *options, DayTally *tally, Warnings *warnings, Error *error) {
    Feed feed;
    const bool ok = feed_read(&feed, options, NULL, warnings, error);
    if (ok) {
        const Date date = feed_choose_date(&feed, options, warnings);
        *tally =
            (DayTally){.date = date, .trips = feed.runs_by_date[date.n], .bad_rows = feed.bad_rows};
    }
    feed_free(&feed);
    if (options->progress != NULL) {
        options->progress(NULL, 1);
    }
    return ok;
}
