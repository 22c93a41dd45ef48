// Reading GTFS, against the rules of its reference. January 2024 begins on a Monday.
#include "load/gtfs/gtfs.h"
#include "support/check.h"
#include "support/scratch.h"
#include "support/worlds.h"

#define WEEK_HEAD                                                                  \
    "#calendar.txt\nservice_id,monday,tuesday,wednesday,thursday,friday,saturday," \
    "sunday,start_date,end_date\n"
#define DATES_HEAD "#calendar_dates.txt\nservice_id,date,exception_type\n"
#define TRIPS_HEAD "#trips.txt\nroute_id,service_id,trip_id\n"
#define TIMES_HEAD "#stop_times.txt\ntrip_id,arrival_time,departure_time,stop_id,stop_sequence\n"
#define TIMES_OF(trip) trip ",08:00:00,08:00:00,A,1\n" trip ",08:10:00,08:10:00,C,2\n"

static const char plain_feed[] =
    "#routes.txt\nroute_id,route_type\nr,2\n"
    "#stops.txt\nstop_id,stop_name,stop_lat,stop_lon\nA,Ashby,0,0\nB,Burton,0,0.01\n"
    "C,Colby,0,0.04\n" WEEK_HEAD "s,1,1,1,1,1,0,0,20240101,20240131\n" TRIPS_HEAD
    "r,s,t\nr,s,u\n" TIMES_HEAD TIMES_OF("t") TIMES_OF("u");

typedef struct {
    Feed feed;
    Warnings warnings;
    Error error;
    bool ok;
} Reading;

// The plain feed, with some files in place of its own.
static Reading read_with(const char *files, const StopFilter *filter) {
    char *text = text_format("%s%s", plain_feed, files);
    char *folder = scratch_unfold((const uint8_t *)text, (uint32_t)strlen(text));
    Reading reading = {0};
    reading.ok = feed_read(&reading.feed, &(LoadOptions){.feeds = {{folder}, 1}}, filter,
                           &reading.warnings, &reading.error);
    scratch_remove(folder);
    free(text);
    return reading;
}

static void reading_free(Reading *reading) {
    feed_free(&reading->feed);
    warnings_free(&reading->warnings);
}

static Date date_of(const char *text) {
    Date date = {0};
    assert_true(date_parse(text, &date));
    return date;
}

static uint64_t runs_on(const Reading *reading, const char *date) {
    return reading->feed.runs_by_date[date_of(date).n];
}

static const char *text_of(const Reading *reading, TextId text) {
    return texts_get(&reading->feed.texts, text);
}

TEST(dates_and_times_are_read_and_written) {
    char text[DATE_TEXT_SIZE];
    assert_int_equal(date_of("1970-01-01").n, DATE_FIRST.n);
    assert_string_equal(date_format(DATE_LAST, text), "2099-12-31");
    assert_string_equal(date_format(date_of("20240229"), text), "2024-02-29");
    assert_int_equal(date_weekday(date_of("2000-01-01")), 5);
    assert_int_equal(date_of("99991231").n, DATE_LAST.n);
    static const char *const bad_dates[] = {"20230229", "2024-0229", "2024-13-01", "1/2/2024", ""};
    for (uint32_t i = 0; i < COUNT_OF(bad_dates); i++) {
        assert_false(date_parse(bad_dates[i], &(Date){0}));
    }
    int32_t time_s = 0;
    assert_true(clock_parse("8:05", &time_s));
    assert_int_equal(time_s, 8 * 3600 + 300);
    assert_true(clock_parse("57:00:09", &time_s));
    assert_string_equal(clock_format(time_s, text), "57:00:09");
    assert_false(clock_parse("8:60:00", &time_s));
    assert_false(clock_parse("8:05:00 PM", &time_s));
}

TEST(dates_are_added_to_the_weekly_rule_and_taken_from_it) {
    Reading reading = read_with(DATES_HEAD "s,20240102,2\ns,20240106,1\ns,20240106,1\n"
                                           "s,20240103,1\ns,20240107,2\ns,20240301,1\n",
                                NULL);
    static const struct {
        const char *date;
        bool runs;
    } days[] = {{"20231229", false}, {"20240101", true},  {"20240102", false}, {"20240103", true},
                {"20240106", true},  {"20240107", false}, {"20240113", false}, {"20240131", true},
                {"20240201", false}, {"20240301", true}};
    for (uint32_t i = 0; i < COUNT_OF(days); i++) {
        assert_int_equal(runs_on(&reading, days[i].date), days[i].runs ? 2 : 0);
        assert_int_equal(calendar_lists(reading.feed.calendars.items, date_of(days[i].date)),
                         days[i].runs);
    }
    reading_free(&reading);
}

TEST(a_feed_that_has_run_out_repeats_its_last_full_week) {
    // Only the one trip of `tail` is listed after January.
    Reading reading = read_with(WEEK_HEAD "s,1,1,1,1,1,0,0,20240101,20240131\n"
                                          "tail,1,1,1,1,1,1,0,20240101,20240215\n" TRIPS_HEAD
                                          "r,s,t\nr,s,u\nr,tail,v\n" TIMES_HEAD TIMES_OF("t")
                                              TIMES_OF("u") TIMES_OF("v"),
                                NULL);
    const Calendar *calendars = reading.feed.calendars.items;
    assert_false(calendar_runs_on(&calendars[0], date_of("2024-02-05")));
    assert_true(calendar_runs_on(&calendars[0], date_of("2030-01-07")));  // a Monday
    assert_false(calendar_runs_on(&calendars[0], date_of("2030-01-05"))); // a Saturday
    assert_true(calendar_runs_on(&calendars[1], date_of("2030-01-05")));
    assert_false(calendar_runs_on(&calendars[1], date_of("2030-01-06")));
    reading_free(&reading);

    reading = read_with(WEEK_HEAD DATES_HEAD "s,20240102,1\n", NULL);
    assert_true(calendar_runs_on(reading.feed.calendars.items, date_of("2030-01-06")));
    reading_free(&reading);
}

TEST(the_date_is_today_or_else_the_busiest) {
    Reading reading =
        read_with(DATES_HEAD "fair,20240110,1\n" TRIPS_HEAD "r,s,t\nr,fair,u\n", NULL);
    LoadOptions options = {.today = date_of("2024-01-04")};
    assert_int_equal(feed_choose_date(&reading.feed, &options, NULL).n, options.today.n);
    options.today = date_of("2024-01-06");
    assert_int_equal(feed_choose_date(&reading.feed, &options, &reading.warnings).n,
                     date_of("2024-01-10").n);
    assert_true(warnings_mention(&reading.warnings, "busiest day is used: 2024-01-10"));
    reading_free(&reading);
}

TEST(a_frequency_starts_no_trip_at_its_end) {
    Reading reading = read_with("#frequencies.txt\ntrip_id,start_time,end_time,headway_secs\n"
                                "t,06:00:00,07:00:00,1800\nt,07:00:00,07:21:00,600\n",
                                NULL);
    assert_int_equal(runs_on(&reading, "20240101"), 2 + 3 + 1);
    int32_t sum_s = 0;
    for (uint32_t i = 0; i < reading.feed.trips.items[0].start_count; i++) {
        sum_s += reading.feed.starts_s.items[i] - 6 * 3600;
    }
    assert_int_equal(sum_s, (0 + 30 + 60 + 70 + 80) * 60);
    reading_free(&reading);
}

TEST(calls_are_put_in_order_and_missing_times_go_by_distance) {
    Reading reading = read_with(TIMES_HEAD "t,24:06:00,,C,30\nu,23:59:00,23:59:00,A,1\n"
                                           "t,,,B,9\nt,23:50:00,23:58:00,A,0\n"
                                           "u,00:03:00,00:03:00,C,2\nt,,,B,9\n",
                                NULL);
    const FeedCall *calls = reading.feed.calls.items;
    assert_int_equal(reading.feed.calls.count, 5);
    assert_int_equal(reading.feed.starts_s.items[0], DAY_S - 120);
    assert_int_equal(calls[1].departure_s, DAY_S); // a quarter of the way
    assert_int_equal(calls[2].departure_s, DAY_S + 360);
    assert_int_equal(calls[4].arrival_s, DAY_S + 180);
    assert_int_equal(reading.warnings.count, 0);
    reading_free(&reading);
}

TEST(only_what_runs_on_two_rails_is_read) {
    static const struct {
        const char *type;
        LineKind kind;
    } types[] = {{"0", LINE_TRAM},       {"1", LINE_METRO},        {"2.0", LINE_RAIL},
                 {"3", LINE_KIND_COUNT}, {"7", LINE_KIND_COUNT},   {"101", LINE_LONG_DISTANCE},
                 {"109", LINE_SUBURBAN}, {"401", LINE_METRO},      {"405", LINE_KIND_COUNT},
                 {"900", LINE_TRAM},     {"714", LINE_KIND_COUNT}, {"1400", LINE_KIND_COUNT}};
    for (uint32_t i = 0; i < COUNT_OF(types); i++) {
        char *routes =
            text_format("#routes.txt\nroute_id,route_type,route_color\nr,%s,8852\n", types[i].type);
        Reading reading = read_with(routes, NULL);
        assert_true(reading.ok);
        assert_int_equal(reading.feed.lines.count, types[i].kind != LINE_KIND_COUNT);
        ARRAY_EACH (const Line, line, &reading.feed.lines) {
            assert_int_equal(line->kind, types[i].kind);
            assert_int_equal(line->colour, 0x008852);
        }
        reading_free(&reading);
        free(routes);
    }
}

TEST(railways_are_told_apart_by_how_often_they_call) {
    static const LineKind kinds[] = {LINE_SUBURBAN, LINE_RAIL, LINE_LONG_DISTANCE};
    static const char *const longitudes[] = {"0.02", "0.1", "0.5"}; // 2, 11 and 56 km
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++) {
        char *stops =
            text_format("#stops.txt\nstop_id,stop_lat,stop_lon\nA,0,0\nC,0,%s\n", longitudes[i]);
        Reading reading = read_with(stops, NULL);
        assert_int_equal(reading.feed.lines.items[0].kind, kinds[i]);
        reading_free(&reading);
        free(stops);
    }
}

TEST(a_platform_has_the_name_and_if_need_be_the_place_of_its_station) {
    Reading reading =
        read_with("#stops.txt\nstop_id,stop_name,stop_lat,stop_lon,parent_station,platform_code\n"
                  "P,\"Ashby, \"\"Town\"\"\nHall\",1.5,-2,,\nA,Platform 3,,,P,3\nC,Colby,0,0,,\n",
                  NULL);
    const FeedStop *stop = &reading.feed.stops.items[0];
    assert_string_equal(text_of(&reading, stop->name), "Ashby, \"Town\" Hall");
    assert_string_equal(text_of(&reading, stop->platform_code), "3");
    assert_int_equal(stop->at.latitude, 15000000);
    assert_int_equal(runs_on(&reading, "20240101"), 2);
    reading_free(&reading);
}

TEST(a_bad_row_costs_only_its_own_trip) {
    static const char *const cases[][2] = {
        {TIMES_HEAD "t,8 am,8 am,A,1\n" TIMES_OF("u"), "stop_times.txt:2: arrival_time \"8 am\""},
        {TIMES_HEAD "t,\"08:00:00,,A,1\n" TIMES_OF("u"), "stop_times.txt:2: a quote is not"},
        {TIMES_HEAD TIMES_OF("u") "\r\nt,8:00,8:00,A,1,5\r\n", "stop_times.txt:5: it has more"},
        {TIMES_HEAD TIMES_OF("u") "t,8:00,8:00,A,1\nt,8:05,8:05,Z,2", ":5: stop_id \"Z\""},
        {TIMES_HEAD TIMES_OF("u") "t,8:00,8:00,A,1\nt,7:55,7:55,B,2\n", ":5: the trip's times go"},
        {TIMES_HEAD TIMES_OF("u") "t,8:00,8:00,A,1\nt,,,B,2\n", ":5: a trip's first and last"},
        {TIMES_HEAD TIMES_OF("u") TIMES_OF("t") "t,8:20,8:20,B,2\n", ":6: its trip has stop_seq"},
        {TIMES_HEAD TIMES_OF("u"), "trips.txt:2: trip_id \"t\" has fewer than two"},
        {TRIPS_HEAD "r,s,u\nq,s,t\n", "trips.txt:3: route_id \"q\" is not in routes.txt"},
        {TRIPS_HEAD "r,s,u\nr,x,t\n", "trips.txt:3: its service_id has no calendar"},
        {TRIPS_HEAD "r,s,u\nr,s,u\n", "trips.txt:3: trip_id \"u\" is not a unique id"},
        {"#frequencies.txt\ntrip_id,start_time,end_time,headway_secs\nt,6:00,7:00,0\n",
         "frequencies.txt:2: it needs"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        Reading reading = read_with(cases[i][0], NULL);
        assert_true(reading.ok);
        assert_contains(reading.warnings.items[0], cases[i][1]);
        assert_int_equal(reading.feed.bad_rows, 1);
        assert_int_equal(reading.feed.lost_trips, 1);
        assert_int_equal(runs_on(&reading, "20240101"), 1);
        assert_string_equal(text_of(&reading, reading.feed.trips.items[0].id), "u");
        reading_free(&reading);
    }
}

TEST(an_id_that_names_nothing_is_told_of) {
    static const char *const cases[][2] = {
        {"#frequencies.txt\ntrip_id,start_time,end_time,headway_secs\nT,6:00,7:00,60\n",
         "frequencies.txt:2: its trip_id is not in trips.txt"},
        {DATES_HEAD "S,20240101,2\n" TRIPS_HEAD "r,s,t\nr,S,u\n", "its service_id has no calendar"},
        {"#trips.txt\nroute_id,service_id,trip_id,shape_id\nr,s,t,x\n", "shapes.txt lacks: 1"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        Reading reading = read_with(cases[i][0], NULL);
        assert_true(reading.ok);
        assert_true(warnings_mention(&reading.warnings, cases[i][1]));
        reading_free(&reading);
    }
}

TEST(a_broken_feed_is_refused_with_its_file_and_line) {
    static const char *const cases[][2] = {
        {"#trips.txt\nroute_id,trip_id\nr,t\n", "trips.txt:1: there is no column service_id"},
        {"#routes.txt\n\nroute_id;route_type\nr;2\n",
         "routes.txt:2: there is no column route_id: GTFS"},
        {"#routes.txt\nroute_id,route_type\nr,rail\n", "routes.txt:2: route_type \"rail\" is not"},
        {"#stops.txt\nstop_id,stop_lat,stop_lon\nA,0,0\n\"C,0,0\n",
         "stops.txt:3: a quote is never"},
        {"#stops.txt\nstop_id,stop_lat,stop_lon\nA,0,0\nC,91,0\n", "stops.txt:3: stop_lat \"91\""},
        {WEEK_HEAD "s,1,1,1,1,1,0,0,01/02/2024,20240131\n", "calendar.txt:2: start_date"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        Reading reading = read_with(cases[i][0], NULL);
        assert_false(reading.ok);
        assert_string_equal(reading.error.name, "bad_feed");
        assert_contains(reading.error.message, cases[i][1]);
        reading_free(&reading);
    }
}

static bool is_burton(__attribute__((unused)) const void *context, Coordinate stop) {
    return stop.longitude == 100000;
}

TEST(trips_that_miss_the_map_are_counted_and_not_kept) {
    Reading reading = read_with(TIMES_HEAD TIMES_OF("t") "u,9:00,9:00,B,1\nu,9:05,9:05,C,2\n",
                                &(StopFilter){is_burton, NULL});
    assert_int_equal(runs_on(&reading, "20240101"), 2);
    assert_int_equal(reading.feed.trips.count, 1);
    assert_int_equal(reading.feed.calls.count, 2);
    assert_int_equal(reading.feed.stops.count, 2);
    assert_string_equal(text_of(&reading, reading.feed.stops.items[1].name), "Colby");
    reading_free(&reading);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dates_and_times_are_read_and_written),
        cmocka_unit_test(dates_are_added_to_the_weekly_rule_and_taken_from_it),
        cmocka_unit_test(a_feed_that_has_run_out_repeats_its_last_full_week),
        cmocka_unit_test(the_date_is_today_or_else_the_busiest),
        cmocka_unit_test(a_frequency_starts_no_trip_at_its_end),
        cmocka_unit_test(calls_are_put_in_order_and_missing_times_go_by_distance),
        cmocka_unit_test(only_what_runs_on_two_rails_is_read),
        cmocka_unit_test(railways_are_told_apart_by_how_often_they_call),
        cmocka_unit_test(a_platform_has_the_name_and_if_need_be_the_place_of_its_station),
        cmocka_unit_test(a_bad_row_costs_only_its_own_trip),
        cmocka_unit_test(an_id_that_names_nothing_is_told_of),
        cmocka_unit_test(a_broken_feed_is_refused_with_its_file_and_line),
        cmocka_unit_test(trips_that_miss_the_map_are_counted_and_not_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
