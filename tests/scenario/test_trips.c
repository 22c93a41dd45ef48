// Timetables at work, on small networks at the equator.
#include "load/load.h"
#include "sim/state/state.h"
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
    json_t *events;
} Shift;

// `trips` and `times` are the rows of trips.txt and stop_times.txt. They run daily.
static Shift day_begin(const char *trips, const char *times, int32_t start_s) {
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
    World *world = load_world(path, &options, NULL, &error);
    REQUIRE(world != NULL, error.message);
    Shift day = {game_of(world), json_array()};
    sim_set_clock(day.game.sim, (uint32_t)start_s);
    scratch_remove(folder);
    remove(path);
    free(path);
    free(feed);
    return day;
}

static void day_run(Shift *day, double seconds) {
    for (uint32_t i = 0; i < seconds * TICK_HZ; i++) {
        game_step(&day->game);
        ARRAY_EACH (const Event, event, &day->game.sim->events) {
            json_array_append_new(day->events, sim_event_json(day->game.sim, event));
        }
    }
}

static void day_end(Shift *day) {
    game_close(&day->game);
    json_decref(day->events);
}

static bool has_text(const json_t *event, const char *key, const char *text) {
    const char *own = json_string_value(json_object_get(event, key));
    return text == NULL || (own != NULL && strcmp(own, text) == 0);
}

// The last that fits, or NULL.
static const json_t *event_of(const Shift *day, const char *kind, const char *trip,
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

static void assert_departs(const Shift *day, const char *trip, const char *stop, double due_s,
                           double late_s) {
    const json_t *event = event_of(day, "depart", trip, stop);
    assert_non_null(event);
    assert_near(json_number_value(json_object_get(event, "t")), due_s + late_s / 2, late_s / 2);
}

static const char *train_of(const Shift *day, const char *trip) {
    return json_string_value(json_object_get(event_of(day, "depart", trip, NULL), "train"));
}

#define UP_TIMES "up,A,1,8:01:00,8:01:00\nup,B,2,8:05:00,8:06:00\nup,C,3,8:10:00,8:10:00\n"

TEST(trips_keep_time_and_cross_at_the_loop_of_a_single_line) {
    Shift day = day_begin("r,s,up,\nr,s,down,\n",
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
    Shift day = day_begin("r,s,up,b\nr,s,down,b\n",
                          UP_TIMES "down,C,1,8:13:00,8:13:00\ndown,A,2,8:20:00,8:20:00\n", EIGHT_S);
    day_run(&day, 1300);
    assert_departs(&day, "down", "C", 780, 15);
    assert_string_equal(train_of(&day, "up"), train_of(&day, "down"));
    assert_non_null(event_of(&day, "arrive", "down", "A"));
    assert_int_equal(day.game.counts[EVENT_ENTER], 1);
    day_end(&day);
}

TEST(a_trip_from_beyond_the_map_comes_in_at_its_edge) {
    Shift day = day_begin(
        "r,s,in,\n", "in,Z,1,7:30:00,7:30:00\nin,C,2,8:05:00,8:05:30\nin,A,3,8:12:00,8:12:00\n",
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
    Shift day = day_begin("r,s,up,\n", UP_TIMES, EIGHT_S + 180);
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
    Shift day = day_begin("r,s,up,\n", UP_TIMES, EIGHT_S);
    game_do(&day.game, "spawn west 500 electric coach*14");
    day_run(&day, 1300);
    assert_int_equal(day.game.counts[EVENT_ENTER], 0);
    assert_contains(
        json_string_value(json_object_get(event_of(&day, "trip_cancelled", "up", NULL), "message")),
        "no room");
    day_end(&day);
}

// T1 and T2 face each other with no room to pass. Their laps lead over the trips' track.
TEST(trips_keep_off_the_track_that_a_jam_needs_until_it_proves_hopeless) {
    Game game = game_open(
        "railhead: 1\ntracks:\n"
        "- {id: west, points: [[0, 0], [1000, 0]]}\n"
        "- {id: in, points: [[3000, 0], [1000, 0]], one_way: true}\n"
        "- {id: yard, points: [[3600, 0], [3000, 0]]}\n"
        "stations:\n"
        "- {id: A, platforms: [{track: west, from_m: 100, to_m: 300}]}\n"
        "- {id: B, platforms: [{track: west, from_m: 700, to_m: 900}]}\n"
        "- {id: Y, platforms: [{track: yard, to_m: 10}]}\n"
        "trains:\n"
        "- {id: T1, consist: [diesel], track: yard, at_m: 200, service: {stops: [A]}}\n"
        "- {id: T2, consist: [diesel], track: yard, at_m: 300, facing: backward, service: "
        "{stops: [Y, A]}}\n"
        "lines:\n- {id: R, trips: [{every_s: 300, until: '11:00', stops: "
        "[{station: A, depart: '10:01'}, {station: B, arrive: '10:03'}]}]}\n");
    game_run(&game, 700);
    const uint32_t entered = game.counts[EVENT_ENTER];
    assert_true(entered > 0);
    game_run(&game, 1000);
    assert_int_equal(game.counts[EVENT_ENTER], entered);
    game_run(&game, 400);
    assert_true(game.counts[EVENT_ENTER] > entered);
    game_close(&game);
}

TEST(a_saved_day_goes_on_alike) {
    Shift days[2];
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

TEST(trips_go_on_over_track_that_is_built_into_their_way) {
    Shift day = day_begin("r,s,up,\n", UP_TIMES, EIGHT_S);
    day_run(&day, 70);
    const char *train = train_of(&day, "up");
    game_do(&day.game,
            "build pieces {id: spur, kind: turnout, turn: left, from: {track: east, at_m: 600}}");
    game_reload(&day.game);
    day_run(&day, 600);
    assert_departs(&day, "up", "B", 360, 10);
    assert_true(has_text(event_of(&day, "arrive", "up", "C"), "train", train));
    assert_int_equal(day.game.counts[EVENT_ENTER], 1);
    day_end(&day);
}

TEST(trips_pass_a_station_that_is_demolished_and_call_again_when_that_is_undone) {
    Shift day = day_begin("r,s,up,\nr,s,later,\n",
                          UP_TIMES "later,A,1,8:21:00,8:21:00\nlater,B,2,8:25:00,8:26:00\n"
                                   "later,C,3,8:30:00,8:30:00\n",
                          EIGHT_S);
    game_do(&day.game, "demolish stations B");
    day_run(&day, 700);
    assert_null(event_of(&day, "arrive", "up", "B"));
    assert_non_null(event_of(&day, "arrive", "up", "C"));
    game_do(&day.game, "undo");
    day_run(&day, 900);
    assert_departs(&day, "later", "B", 26 * 60, 10);
    day_end(&day);
}

TEST(a_trip_that_loses_its_track_is_given_up_and_its_train_stays_only_for_its_driver) {
    Shift day = day_begin("r,s,up,\n", UP_TIMES, EIGHT_S);
    day_run(&day, 40);
    game_do(&day.game, "take S1-1");
    game_do(&day.game, "demolish stations B");
    game_do(&day.game, "demolish stations C");
    assert_contains(game_text(&day.game, "changes.1"), "now has 0 trips");
    day_run(&day, 60);
    assert_int_equal(day.game.sim->fleet->train_count, 1);
    game_do(&day.game, "leave");
    day_run(&day, 2);
    assert_int_equal(day.game.counts[EVENT_CLEARED], 1);
    day_end(&day);
}

TEST(setting_the_time_brings_the_trips_of_that_time) {
    Shift day = day_begin("r,s,up,\n", UP_TIMES, 15 * 3600);
    day_run(&day, 100);
    game_do(&day.game, "time 08:04");
    day_run(&day, 140);
    assert_departs(&day, "up", "B", 100 + 120, 10);
    game_do(&day.game, "time 15:00");
    assert_int_equal(day.game.sim->fleet->train_count, 0);
    day_end(&day);
}

TEST(boards_tell_what_is_due_and_how_late_it_is) {
    Shift day = day_begin("r,s,up,\n", UP_TIMES, EIGHT_S);
    Game *game = &day.game;
    game_do(game, "departures B");
    assert_string_equal(game_text(game, "departures.0.time"), "08:06:00");
    assert_string_equal(game_text(game, "departures.0.destination"), "C");
    assert_string_equal(game_text(game, "departures.0.train"), "(none)");
    game_do(game, "departures C");
    assert_int_equal(json_array_size(json_object_get(game->reply, "departures")), 0);

    day_run(&day, 40);
    game_do(game, "take S1-1");
    day_run(&day, 140);
    game_do(game, "departures B");
    assert_string_equal(game_text(game, "departures.0.train"), "S1-1");
    assert_near(game_number(game, "departures.0.delay_s"), 120, 1);
    game_do(game, "leave");
    day_run(&day, 30);
    game_do(game, "timetable S1-1");
    assert_string_equal(game_text(game, "line"), "S 1");
    assert_string_equal(game_text(game, "timetable.1.arrive"), "08:05:00");
    game_do(game, "graph \"S 1\"");
    assert_near(game_number(game, "stations.2.at_m"), 3200, 2);
    assert_near(game_number(game, "graph.0.planned.0.0"), 60, 0);
    assert_near(game_number(game, "graph.0.actual.0.0"), 185, 5);
    game_refuse(game, "graph S2", "no_such_line", "S2");
    day_end(&day);
}

TEST(a_world_files_own_lines_run_by_the_clock) {
    Shift day = {
        game_open("railhead: 1\ntracks:\n" SINGLE_LINE "stations:\n"
                  "- {id: A, platforms: [{track: west, from_m: 100, to_m: 300}]}\n"
                  "- {id: C, platforms: [{track: east, from_m: 1400, to_m: 1600}]}\n"
                  "lines:\n- {id: R, trips: [{id: up, every_s: 600, until: '11:00', stops: "
                  "[{station: A, depart: '10:01'}, {station: C, arrive: '10:06'}]}]}\n"),
        json_array()};
    day_run(&day, 700);
    assert_departs(&day, "up", NULL, 660, 10);
    assert_int_equal(day.game.counts[EVENT_ARRIVE], 1);
    day_end(&day);
}

TEST(automatic_traffic_comes_and_goes_on_one_way_track_that_is_cut_off) {
    Shift day = {
        game_open("railhead: 1\ntraffic: auto\ntracks:\n"
                  "- {id: up, one_way: true, points: [[0, 0], [3000, 0]]}\n"
                  "- {id: down, one_way: true, points: [[3000, 5], [0, 5]]}\n"
                  "stations:\n- {id: A, platforms: [{track: up, from_m: 1400, to_m: 1600}, "
                  "{track: down, from_m: 1400, to_m: 1600}]}\n"),
        json_array()};
    day_run(&day, 1800);
    assert_true(day.game.counts[EVENT_ARRIVE] >= 4 && day.game.counts[EVENT_EXIT] >= 4);
    assert_int_equal(day.game.world->stations.count, 1);
    day_end(&day);
}

#define CLOCK_WORLD                                                                             \
    "railhead: 1\ntracks:\n"                                                                    \
    "- {id: west, one_way: true, points: [[0, 0], [3000, 0]]}\n"                                \
    "- {id: main, one_way: true, points: [[3000, 0], [3600, 0]]}\n"                             \
    "- {id: loop, one_way: true, points: [[3000, 0], [3100, 5], [3500, 5], [3600, 0]]}\n"       \
    "- {id: east, one_way: true, points: [[3600, 0], [9000, 0]]}\n"                             \
    "stations:\n- {id: A, platforms: [{track: west, from_m: 100, to_m: 300}]}\n"                \
    "- {id: B, platforms: [{track: loop, from_m: 200, to_m: 400}]}\n"                           \
    "- {id: C, platforms: [{track: east, from_m: 5000, to_m: 5200}]}\n"                         \
    "lines:\n- {id: S, trips: [{id: slow, stops: [{station: A, depart: '10:01'},\n"             \
    "   {station: B, arrive: '10:04', depart: '10:06:30'}, {station: C, arrive: '10:13'}]}]}\n" \
    "- {id: X, trips: [{id: fast, stops: [{station: A, depart: '10:03'},\n"                     \
    "   {station: C, arrive: '10:09'}]}]}\n"

// The fast one is due past B at about 10:05:30, a minute before the slow one leaves it.
static bool fast_train_is_first(double held_s) {
    Shift day = {game_open("%s", CLOCK_WORLD), json_array()};
    day_run(&day, 170);
    game_do(&day.game, "hold X-2 on");
    day_run(&day, 10 + held_s);
    game_do(&day.game, "hold X-2 off");
    day_run(&day, 900);
    const json_t *fast = json_object_get(event_of(&day, "exit", "fast", NULL), "t");
    const json_t *slow = json_object_get(event_of(&day, "exit", "slow", NULL), "t");
    assert_true(fast != NULL && slow != NULL);
    const bool is_first = json_number_value(fast) < json_number_value(slow);
    day_end(&day);
    return is_first;
}

TEST(a_fast_train_overtakes_also_when_it_is_a_little_late_but_is_not_awaited_for_long) {
    assert_true(fast_train_is_first(0));
    assert_true(fast_train_is_first(100));
    assert_false(fast_train_is_first(240));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trips_keep_time_and_cross_at_the_loop_of_a_single_line),
        cmocka_unit_test(a_train_turns_round_for_the_next_trip_of_its_block),
        cmocka_unit_test(a_trip_from_beyond_the_map_comes_in_at_its_edge),
        cmocka_unit_test(a_world_begins_with_the_trips_that_are_under_way_and_the_next_day_follows),
        cmocka_unit_test(a_trip_whose_way_in_stays_blocked_is_cancelled_with_the_reason),
        cmocka_unit_test(trips_keep_off_the_track_that_a_jam_needs_until_it_proves_hopeless),
        cmocka_unit_test(a_saved_day_goes_on_alike),
        cmocka_unit_test(
            a_fast_train_overtakes_also_when_it_is_a_little_late_but_is_not_awaited_for_long),
        cmocka_unit_test(trips_go_on_over_track_that_is_built_into_their_way),
        cmocka_unit_test(
            trips_pass_a_station_that_is_demolished_and_call_again_when_that_is_undone),
        cmocka_unit_test(
            a_trip_that_loses_its_track_is_given_up_and_its_train_stays_only_for_its_driver),
        cmocka_unit_test(setting_the_time_brings_the_trips_of_that_time),
        cmocka_unit_test(boards_tell_what_is_due_and_how_late_it_is),
        cmocka_unit_test(a_world_files_own_lines_run_by_the_clock),
        cmocka_unit_test(automatic_traffic_comes_and_goes_on_one_way_track_that_is_cut_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
