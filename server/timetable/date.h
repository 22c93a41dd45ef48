// Days of the calendar, and times within a day of service.
#pragma once

#include "base/base.h"

#define WEEK_DAYS 7
#define DATE_TEXT_SIZE 16
#define CLOCK_TEXT_SIZE 16
#define CLOCK_MAX_S (30 * DAY_S) // no train runs for a month

// Counts from 1970-01-01, which is 1. Zero is no date.
ID_TYPE(Date);

#define DATE_FIRST ((Date){1})
#define DATE_LAST ((Date){47482}) // 2099-12-31

// Reads "2024-02-29" or "20240229". A date beyond the first or the last is given as that one.
bool date_parse(const char *text, Date *date);

// As "2024-02-29". Returns `text`.
const char *date_format(Date date, char text[DATE_TEXT_SIZE]);

// 0 for Monday.
static inline uint32_t date_weekday(Date date) {
    return (date.n + 2) % WEEK_DAYS;
}

// Reads "8:05", "08:05:30" or, for the small hours after a day of service, "25:05:30".
bool clock_parse(const char *text, int32_t *time_s);

// As "25:05:30". Returns `text`.
const char *clock_format(int32_t time_s, char text[CLOCK_TEXT_SIZE]);
