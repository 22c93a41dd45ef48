#include "timetable/calendar.h"

bool calendar_rule_holds(const Calendar *calendar, Date date) {
    return date.n >= calendar->first.n && date.n <= calendar->last.n &&
           (calendar->weekdays >> date_weekday(date) & 1) != 0;
}

bool calendar_lists(const Calendar *calendar, Date date) {
    const Dates *dates = &calendar->exceptions;
    const uint32_t place =
        dates->count > 0 ? array_place_of(&dates->items->n, dates->count, sizeof date, date.n) : 0;
    const bool is_exception = place < dates->count && ID_EQUAL(dates->items[place], date);
    return calendar_rule_holds(calendar, date) != is_exception;
}

bool calendar_runs_on(const Calendar *calendar, Date date) {
    const Expiry *expiry = &calendar->expiry;
    const Date listed = date.n <= expiry->last.n ? date : expiry->stand_ins[date_weekday(date)];
    return !ID_IS_NULL(listed) && calendar_lists(calendar, listed);
}

Calendar calendar_copy(const Calendar *calendar) {
    Calendar copy = *calendar;
    copy.exceptions = (Dates){0};
    ARRAY_APPEND(&copy.exceptions, calendar->exceptions.items, calendar->exceptions.count);
    return copy;
}
