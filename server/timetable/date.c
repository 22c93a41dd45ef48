#include "timetable/date.h"

#include <stdio.h>
#include <time.h>

// Takes from `least` to `most` digits off the front of the text.
static bool take_digits(const char **text, uint32_t least, uint32_t most, int32_t *value) {
    uint32_t count = 0;
    for (*value = 0; count < most && **text >= '0' && **text <= '9'; count++) {
        *value = *value * 10 + (*(*text)++ - '0');
    }
    return count >= least;
}

static bool take_sign(const char **text, char sign) {
    const bool is_there = **text == sign;
    *text += is_there;
    return is_there;
}

bool date_parse(const char *text, Date *date) {
    int32_t year = 0;
    int32_t month = 0;
    int32_t day = 0;
    const bool has_year = take_digits(&text, 4, 4, &year);
    const bool has_dashes = take_sign(&text, '-');
    if (!has_year || !take_digits(&text, 2, 2, &month) || take_sign(&text, '-') != has_dashes ||
        !take_digits(&text, 2, 2, &day) || *text != '\0') {
        return false;
    }
    // timegm moves a day that its month lacks into another month.
    struct tm parts = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
    const int64_t number = timegm(&parts) / DAY_S + 1;
    *date = (Date){(uint32_t)CLAMP(number, DATE_FIRST.n, DATE_LAST.n)};
    return parts.tm_mon == month - 1 && parts.tm_mday == day;
}

const char *date_format(Date date, char text[DATE_TEXT_SIZE]) {
    struct tm parts;
    strftime(text, DATE_TEXT_SIZE, "%F",
             gmtime_r(&(time_t){(time_t)ID_INDEX(date) * DAY_S}, &parts));
    return text;
}

bool clock_parse(const char *text, int32_t *time_s) {
    int32_t hours = 0;
    int32_t minutes = 0;
    int32_t seconds = 0;
    const bool is_read = take_digits(&text, 1, 3, &hours) && take_sign(&text, ':') &&
                         take_digits(&text, 2, 2, &minutes) &&
                         (!take_sign(&text, ':') || take_digits(&text, 2, 2, &seconds));
    *time_s = (hours * 60 + minutes) * 60 + seconds;
    return is_read && *text == '\0' && minutes < 60 && seconds < 60 && *time_s <= CLOCK_MAX_S;
}

const char *clock_format(int32_t time_s, char text[CLOCK_TEXT_SIZE]) {
    snprintf(text, CLOCK_TEXT_SIZE, "%02d:%02d:%02d", time_s / 3600, time_s / 60 % 60, time_s % 60);
    return text;
}
