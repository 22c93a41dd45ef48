// How many trips run on each day, and what follows from that.
#include "load/gtfs/reader.h"

// The first and last days that have trips, and the first that has the most. None for an empty feed.
typedef struct {
    Date first;
    Date last;
    Date busiest;
} Period;

static Period period_of(const uint64_t *runs_by_date) {
    Period period = {0};
    for (Date date = DATE_FIRST; date.n <= DATE_LAST.n; date.n++) {
        if (runs_by_date[date.n] > 0) {
            period.first = ID_IS_NULL(period.first) ? date : period.first;
            period.last = date;
        }
        if (runs_by_date[date.n] > runs_by_date[period.busiest.n]) {
            period.busiest = date;
        }
    }
    return period;
}

// A rule may span a century, so it is entered only where it begins and ends, as a difference from
// the week before.
static uint64_t *count_runs(const Reader *reader) {
    uint64_t *runs = NEW(uint64_t, DATE_LAST.n + 1 + WEEK_DAYS);
    ARRAY_EACH (const FeedService, service, &reader->services) {
        const Calendar *rule = &service->calendar;
        for (uint32_t i = 0; i < WEEK_DAYS; i++) {
            const Date begun = {rule->first.n + i};
            const Date ended = {rule->last.n + 1 + i};
            runs[begun.n] += (rule->weekdays >> date_weekday(begun) & 1U) * service->runs;
            runs[ended.n] -= (rule->weekdays >> date_weekday(ended) & 1U) * service->runs;
        }
    }
    for (uint32_t n = WEEK_DAYS; n <= DATE_LAST.n; n++) {
        runs[n] += runs[n - WEEK_DAYS];
    }
    ARRAY_EACH (const FeedService, service, &reader->services) {
        ARRAY_EACH (const Date, date, &service->calendar.exceptions) {
            const bool is_removed = calendar_rule_holds(&service->calendar, *date);
            runs[date->n] += is_removed ? -service->runs : service->runs;
        }
    }
    return runs;
}

// Feeds often end in a tail of days on which only a few trips are still listed. So the stand-in is
// the last of its weekday with at least half of the most. A feed shorter than a working week has
// its busiest day for the weekdays that it lacks.
static Date stand_in(const uint64_t *runs, Period period, uint32_t weekday) {
    Date found = period.last.n - period.first.n + 1 < WEEK_DAYS - 2 ? period.busiest : (Date){0};
    uint64_t most = 0;
    for (Date date = period.first; date.n <= period.last.n; date.n++) {
        if (date_weekday(date) == weekday && runs[date.n] > 0 && 2 * runs[date.n] >= most) {
            most = MAXIMUM(most, runs[date.n]);
            found = date;
        }
    }
    return found;
}

Expiry days_add(Reader *reader) {
    uint64_t *runs = count_runs(reader);
    const Period period = period_of(runs);
    Expiry expiry = {.last = period.last};
    for (uint32_t weekday = 0; weekday < WEEK_DAYS; weekday++) {
        expiry.stand_ins[weekday] = stand_in(runs, period, weekday);
    }
    for (uint32_t n = DATE_FIRST.n; n <= DATE_LAST.n; n++) {
        reader->feed->runs_by_date[n] += runs[n];
    }
    free(runs);
    return expiry;
}

Date feed_busiest_date(const Feed *feed) {
    return period_of(feed->runs_by_date).busiest;
}

Date feed_choose_date(const Feed *feed, const LoadOptions *options, Warnings *warnings) {
    const Date today = {MAXIMUM(options->today.n, DATE_FIRST.n)};
    const Date asked = ID_IS_NULL(options->date) ? today : options->date;
    const Period period = period_of(feed->runs_by_date);
    if (ID_IS_NULL(period.first)) {
        warnings_add(warnings, "the timetable has no trips by rail, metro or tram on any day");
        return asked;
    }
    if (feed->runs_by_date[asked.n] > 0) {
        return asked;
    }
    char texts[3][DATE_TEXT_SIZE];
    date_format(period.first, texts[0]);
    date_format(period.last, texts[1]);
    if (!ID_IS_NULL(options->date)) {
        warnings_add(warnings, "the timetable runs from %s to %s, and has no trips on %s", texts[0],
                     texts[1], date_format(asked, texts[2]));
        return asked;
    }
    warnings_add(warnings,
                 "the timetable runs from %s to %s and has no trips today, so its busiest day is "
                 "used: %s",
                 texts[0], texts[1], date_format(period.busiest, texts[2]));
    return period.busiest;
}
