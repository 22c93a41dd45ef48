// Timetables at work, on small networks at the equator.
#include "load/match/match.h"
#include "sim/state.h"
#include "support/check.h"
#include "support/game.h"
#include "support/scratch.h"
#include "support/worlds.h"

#define M_PER_DEGREE 111319.49
#define EIGHT_S (8 * 3600)

// One track, with a loop at B. A and C are at its ends, and Z is far off the map to the east.
#define SINGLE_LINE                                                        \
    "- {id: west, points: [[0, 0], [1800, 0]]}\n"                          \
    "- {id: main, points: [[1800, 0], [2200, 0]]}\n"                       \
    "- {id: loop, points: [[1800, 0], [1860, 5], [2140, 5], [2200, 0]]}\n" \
    "- {id: east, points: [[2200, 0], [4000, 0]]}\n"

typedef struct {
    Game game;
    Timetable *timetable;
    json_t *events;
} Day;

// `trips` and `times` are the rows of trips.txt and stop_times.txt. They run daily.
static Day day_begin(const char *trips, const char *times, int32_t start_s) {
    char *feed = text_format(
        "#routes.txt\nroute_id,route_short_name,route_type\nr,S 1,109\n"
        "#calendar.txt\nservice_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,"
        "start_date,end_date\ns,1,1,1,1,1,1,1,20240101,20240131\n"
        "#stops.txt\nstop_id,stop_name,stop_lat,stop_lon\n"
        "A,A,0,%.7f\nB,B,0,%.7f\nC,C,0,%.7f\nZ,Z,0,0.5\n"
        "#trips.txt\nroute_id,service_id,trip_id,block_id\n%s"
        "#stop_times.txt\ntrip_id,stop_id,stop_sequence,arrival_time,departure_time\n%s",
        300 / M_PER_DEGREE, 2000 / M_PER_DEGREE, 3500 / M_PER_DEGREE, trips, times);
    char *folder = scratch_unfold((const uint8_t *)feed, (uint32_t)strlen(feed));
    char *path = temporary_file("railhead: 1\norigin: {lat: 0, lon: 0}\ntracks:\n" SINGLE_LINE);
    LoadOptions options = {.feeds = {{folder}, 1}};
    date_parse("20240102", &options.date);
    Error error;
    DayTally tally = {0};
    Warnings warnings = {0};
    World *world = load_source(path, &options, NULL, &error);
    Day day = {.timetable = match_feeds(world, &options, &tally, &warnings, &error),
               .events = json_array()};
    REQUIRE(day.timetable != NULL, error.message);
    day.timetable->start_s = start_s;
    world->timetable = day.timetable;
    load_finish(world, &options, NULL);
    day.game = game_of(world);
    tally_free(&tally);
    warnings_free(&warnings);
    scratch_remove(folder);
    remove(path);
    free(path);
    free(feed);
    return day;
}

static void day_run(Day *day, double seconds) {
    for (uint32_t i = 0; i < seconds * TICK_HZ; i++) {
        game_step(&day->game);
        ARRAY_EACH (const Event, event, &day->game.sim->events) {
            json_array_append_new(day->events, sim_event_json(day->game.sim, event));
        }
    }
}

static void day_end(Day *day) {
    game_close(&day->game);
    timetable_free(day->timetable);
    json_decref(day->events);
}

static bool has_text(const json_t *event, const char *key, const char *text) {
    const char *own = json_string_value(json_object_get(event, key));
    return text == NULL || (own != NULL && strcmp(own, text) == 0);
}

// The last that fits, or NULL.
static const json_t *event_of(const Day *day, const char *kind, const char *trip,
                              const char *stop) {
    const json_t *found = NULL;
    for (size_t i = 0; i < json_array_size(day->events); i++) {
        const json_t *event = json_array_get(day->events, i);
        if (has_text(event, "event", kind) && has_text(event, "trip", trip) &&
            has_text(event, "stop", stop)) {
            found = event;
        }
    }
    return found;
}

static void assert_departs(const Day *day, const char *trip, const char *stop, double due_s,
                           double late_s) {
    const json_t *event = event_of(day, "depart", trip, stop);
    assert_non_null(event);
    assert_near(json_number_value(json_object_get(event, "t")), due_s + late_s / 2, late_s / 2);
}

static const char *train_of(const Day *day, const char *trip) {
    return json_string_value(json_object_get(event_of(day, "depart", trip, NULL), "train"));
}

#define UP_TIMES "up,A,1,8:01:00,8:01:00\nup,B,2,8:05:00,8:06:00\nup,C,3,8:10:00,8:10:00\n"

TEST(trips_keep_time_and_cross_at_the_loop_of_a_single_line) {
    Day day = day_begin("r,s,up,\nr,s,down,\n",
                        UP_TIMES "down,C,1,8:02:00,8:02:00\ndown,B,2,8:05:00,8:05:30\n"
                                 "down,A,3,8:09:00,8:09:00\n",
                        EIGHT_S);
    day_run(&day, 700);
    assert_departs(&day, "up", "A", 60, 10);
    assert_departs(&day, "up", "B", 360, 10);
    assert_departs(&day, "down", "C", 120, 10);
    assert_departs(&day, "down", "B", 330, 10);
    const json_t *arrival = event_of(&day, "arrive", "up", "C");
    assert_true(has_text(arrival, "line", "S 1") && has_text(arrival, "trip_start", "08:01:00"));
    // The front stands at the end of a platform of 300 m around the stop.
    assert_near(json_number_value(json_object_get(arrival, "lon")) * M_PER_DEGREE, 3650, 2);
    assert_int_equal(day.game.counts[EVENT_EXIT], 2);
    assert_int_equal(day.game.sim->fleet->train_count, 0);
    day_end(&day);
}

TEST(a_train_turns_round_for_the_next_trip_of_its_block) {
    Day day = day_begin("r,s,up,b\nr,s,down,b\n",
                        UP_TIMES "down,C,1,8:13:00,8:13:00\ndown,A,2,8:20:00,8:20:00\n", EIGHT_S);
    day_run(&day, 1300);
    assert_departs(&day, "down", "C", 780, 15);
    assert_string_equal(train_of(&day, "up"), train_of(&day, "down"));
    assert_non_null(event_of(&day, "arrive", "down", "A"));
    assert_int_equal(day.game.counts[EVENT_ENTER], 1);
    day_end(&day);
}

TEST(a_trip_from_beyond_the_map_comes_in_at_its_edge) {
    Day day = day_begin("r,s,in,\n",
                        "in,Z,1,7:30:00,7:30:00\nin,C,2,8:05:00,8:05:30\nin,A,3,8:12:00,8:12:00\n",
                        EIGHT_S);
    while (day.game.counts[EVENT_ENTER] == 0) {
        day_run(&day, 1);
        assert_true(sim_time_s(day.game.sim) < 300);
    }
    assert_true(game_front(&day.game, "S1-1").x > 3850);
    day_run(&day, 400);
    assert_departs(&day, "in", "C", 330, 10);
    day_end(&day);
}

TEST(a_world_begins_with_the_trips_that_are_under_way_and_the_next_day_follows) {
    Day day = day_begin("r,s,up,\n", UP_TIMES, EIGHT_S + 180);
    day_run(&day, 200);
    assert_null(event_of(&day, "depart", "up", "A"));
    assert_departs(&day, "up", "B", 180, 10);
    while (sim_time_s(day.game.sim) < DAY_S - 200) {
        sim_step(day.game.sim);
    }
    day_run(&day, 100);
    assert_departs(&day, "up", "A", DAY_S - 120, 10);
    day_end(&day);
}

TEST(a_trip_whose_way_in_stays_blocked_is_cancelled_with_the_reason) {
    Day day = day_begin("r,s,up,\n", UP_TIMES, EIGHT_S);
    game_do(&day.game, "spawn west 500 electric coach*14");
    day_run(&day, 1300);
    assert_int_equal(day.game.counts[EVENT_ENTER], 0);
    assert_contains(
        json_string_value(json_object_get(event_of(&day, "trip_cancelled", "up", NULL), "message")),
        "no room");
    day_end(&day);
}

TEST(a_saved_day_goes_on_alike) {
    Day days[2];
    for (uint32_t i = 0; i < 2; i++) {
        days[i] =
            day_begin("r,s,up,b\nr,s,down,b\n",
                      UP_TIMES "down,C,1,8:13:00,8:13:00\ndown,A,2,8:20:00,8:20:00\n", EIGHT_S);
    }
    for (uint32_t minute = 0; minute < 22; minute++) {
        game_reload(&days[1].game);
        day_run(&days[0], 60);
        day_run(&days[1], 60);
        assert_int_equal(sim_hash(days[0].game.sim), sim_hash(days[1].game.sim));
    }
    assert_int_equal(days[1].game.counts[EVENT_EXIT], 1);
    day_end(&days[0]);
    day_end(&days[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trips_keep_time_and_cross_at_the_loop_of_a_single_line),
        cmocka_unit_test(a_train_turns_round_for_the_next_trip_of_its_block),
        cmocka_unit_test(a_trip_from_beyond_the_map_comes_in_at_its_edge),
        cmocka_unit_test(a_world_begins_with_the_trips_that_are_under_way_and_the_next_day_follows),
        cmocka_unit_test(a_trip_whose_way_in_stays_blocked_is_cancelled_with_the_reason),
        cmocka_unit_test(a_saved_day_goes_on_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
