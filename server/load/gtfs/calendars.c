// calendar.txt and calendar_dates.txt, for the services that rail trips use.
#include "load/gtfs/reader.h"

enum {
    SERVICE_ID,
    START_DATE,
    END_DATE,
    MONDAY,
};

enum {
    DATE = SERVICE_ID + 1,
    EXCEPTION_TYPE,
};

enum {
    DATE_ADDED = 1,
    DATE_REMOVED = 2,
};

#define A_DATE "a date such as 20240229"

static const TableForm weekly_form = {"calendar.txt",
                                      {"service_id", "start_date", "end_date", "monday", "tuesday",
                                       "wednesday", "thursday", "friday", "saturday", "sunday"},
                                      .required_count = MONDAY + WEEK_DAYS};

static const TableForm dated_form = {
    "calendar_dates.txt", {"service_id", "date", "exception_type"}, .required_count = 3};

typedef struct {
    Reader *reader;
    uint32_t count;
} DatedRows;

static FeedService *service_of(const Reader *reader, const Row *row) {
    const uint32_t number = name_map_find(&reader->service_ids, row->values[SERVICE_ID]);
    return number != 0 ? &reader->services.items[number - 1] : NULL;
}

static bool read_date(Reader *reader, const Row *row, uint32_t column, Date *date) {
    if (row->flaw != NULL || !date_parse(row->values[column], date)) {
        reader_refuse(reader, row, column, A_DATE);
        return false;
    }
    return true;
}

static bool read_rule(Reader *reader, const Row *row, Calendar *rule) {
    if (!read_date(reader, row, START_DATE, &rule->first) ||
        !read_date(reader, row, END_DATE, &rule->last)) {
        return false;
    }
    if (rule->last.n < rule->first.n) {
        reader_refuse(reader, row, END_DATE, "on or after start_date");
        return false;
    }
    for (uint32_t day = 0; day < WEEK_DAYS; day++) {
        uint32_t runs = 0;
        if (!row_count(row, MONDAY + day, &runs) || runs > 1) {
            reader_refuse(reader, row, MONDAY + day, "0 or 1");
            return false;
        }
        rule->weekdays |= (uint8_t)(runs << day);
    }
    return true;
}

static bool take_rule(void *context, const Row *row, __attribute__((unused)) Error *error) {
    Reader *reader = context;
    FeedService *service = service_of(reader, row);
    Calendar rule = {0};
    if (service != NULL && service->is_defined) {
        reader_refuse(reader, row, SERVICE_ID, "unique");
    } else if (service != NULL && read_rule(reader, row, &rule)) {
        service->calendar = rule;
        service->is_defined = true;
    }
    return true;
}

static bool take_date(void *context, const Row *row, Error *error) {
    DatedRows *rows = context;
    FeedService *service = service_of(rows->reader, row);
    Date date = {0};
    uint32_t type = 0;
    if (service == NULL || !read_date(rows->reader, row, DATE, &date)) {
        return true;
    }
    if (!row_count(row, EXCEPTION_TYPE, &type) || (type != DATE_ADDED && type != DATE_REMOVED)) {
        reader_refuse(rows->reader, row, EXCEPTION_TYPE, "1 or 2");
        return true;
    }
    service->is_defined |= type == DATE_ADDED;
    if (calendar_rule_holds(&service->calendar, date) != (type == DATE_ADDED)) {
        ARRAY_PUSH(&service->calendar.exceptions, date);
        rows->count++;
    }
    return is_within_limit(rows->count, LIMIT_FEED_ROWS, "dates", error);
}

static int compare_dates(const void *a, const void *b) {
    return COMPARE(((const Date *)a)->n, ((const Date *)b)->n);
}

static void sort_and_drop_repeats(Dates *dates) {
    ARRAY_SORT(dates, compare_dates);
    uint32_t kept = 0;
    ARRAY_EACH (const Date, date, dates) {
        if (kept == 0 || !ID_EQUAL(*date, dates->items[kept - 1])) {
            dates->items[kept++] = *date;
        }
    }
    dates->count = kept;
}

bool read_calendars(Reader *reader, Error *error) {
    if (!reader_read(reader, &weekly_form, take_rule, reader, error) ||
        !reader_read(reader, &dated_form, take_date, &(DatedRows){reader, 0}, error)) {
        return false;
    }
    ARRAY_EACH (FeedService, service, &reader->services) {
        sort_and_drop_repeats(&service->calendar.exceptions);
        if (!service->is_defined) {
            reader_complain(reader, "trips.txt", service->line, "its service_id has no calendar");
        }
    }
    return true;
}
