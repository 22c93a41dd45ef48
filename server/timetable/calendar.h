// The days on which a trip runs.
#pragma once

#include "timetable/date.h"

ID_TYPE(CalendarId);

typedef ARRAY(Date) Dates;

// Where a feed runs out, and what stands in for the days after.
typedef struct {
    Date last;                 // on which it has any trip
    Date stand_ins[WEEK_DAYS]; // by weekday; no date for one on which it never has trips
} Expiry;

// Owns its exceptions.
typedef struct {
    Date first;
    Date last;
    uint8_t weekdays; // as bits, from Monday
    Dates exceptions; // in order: the days on which those three say the wrong thing
    Expiry expiry;
} Calendar;

// By its weekly rule alone.
bool calendar_rule_holds(const Calendar *calendar, Date date);

// As it was published.
bool calendar_lists(const Calendar *calendar, Date date);

// The same, but once its feed has run out, that repeats its last week for ever.
bool calendar_runs_on(const Calendar *calendar, Date date);

Calendar calendar_copy(const Calendar *calendar);
