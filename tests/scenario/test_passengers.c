// Passengers on two shuttles that meet at B: A to B, and B to C. Nothing calls at D.
#include "people/saloon.h"
#include "sim/state/state.h"
#include "sim/travel/counts.h"
#include "support/check.h"
#include "support/game.h"
#include "support/party.h"
#include "support/scratch.h"
#include "support/worlds.h"

#define UNITS "[multiple_unit, multiple_unit]"
#define WEST(consist, service) \
    "  - {id: W, consist: " consist ", track: west, at_m: 500, service: " service "}\n"
#define EAST                      \
    "  - {id: E, consist: " UNITS \
    ", track: east, at_m: 900, service: {stops: [B, C], repeat: true}}\n"
#define SHUTTLE "{stops: [B, A], repeat: true, dwell_s: 20}"

static Game open_with(bool has_passengers, const char *trains) {
    return game_open("railhead: 1\n%s"
                     "tracks:\n"
                     "  - {id: west, points: [[0, 0], [2400, 0]]}\n"
                     "  - {id: east, points: [[1900, 10], [4400, 10]]}\n"
                     "stations:\n"
                     "  - {id: A, platforms: [{track: west, from_m: 50, to_m: 450}]}\n"
                     "  - {id: B, platforms: [{track: west, from_m: 1950, to_m: 2350},\n"
                     "                        {track: east, from_m: 50, to_m: 450}]}\n"
                     "  - {id: C, platforms: [{track: east, from_m: 2300, to_m: 2400}]}\n"
                     "  - {id: D, platforms: [{track: east, from_m: 1200, to_m: 1400}]}\n"
                     "trains:\n%s",
                     has_passengers ? "passengers: true\n" : "", trains);
}

static Game open_shuttles(void) {
    return open_with(true, WEST(UNITS, SHUTTLE) EAST);
}

static Census census(const Game *game) {
    return travel_census(game->sim);
}

static uint32_t waiting_at(const Game *game, const char *station) {
    return travel_at_station(game->sim, world_find_station(game->world, station));
}

static uint32_t aboard(const Game *game, const char *train) {
    return travel_in_train(game->sim, game_train(game, train));
}

static bool has_open_doors(const Game *game, const char *train) {
    return game_train(game, train)->cab.doors != DOORS_SHUT;
}

// By what players are told, and not by the module's own books.
static void assert_all_counted(Game *game) {
    double waiting = 0;
    double riding = 0;
    size_t index;
    json_t *row;
    game_do(game, "stations");
    json_array_foreach (json_object_get(game->reply, "stations"), index, row) {
        waiting += json_number_value(json_object_get(row, "waiting"));
    }
    game_do(game, "trains");
    json_array_foreach (json_object_get(game->reply, "trains"), index, row) {
        riding += json_number_value(json_object_get(row, "passengers"));
    }
    const Census all = census(game);
    assert_int_equal(all.waiting, waiting);
    assert_int_equal(all.aboard, riding);
    assert_int_equal(all.appeared, all.waiting + all.aboard + all.delivered + all.gave_up);
    sim_check(game->sim);
}

// W stands at B with people aboard, and its doors have just shut.
static void run_until_loaded(Game *game) {
    for (uint32_t i = 0; aboard(game, "W") < 10 || has_open_doors(game, "W"); i++) {
        assert_true(i < 600 * TICK_HZ);
        game_step(game);
    }
}

TEST(everyone_is_counted_once_and_gets_there_some_by_changing) {
    Game game = open_shuttles();
    for (uint32_t minute = 0; minute < 120; minute++) {
        game_run(&game, 60);
        assert_all_counted(&game);
        assert_int_equal(waiting_at(&game, "D"), 0);
    }
    const Census all = census(&game);
    assert_true(all.delivered > all.appeared * 8 / 10);
    assert_true(all.changes > all.appeared / 20);
    assert_int_equal(all.gave_up, 0);
    game_close(&game);
}

TEST(more_come_to_a_larger_place_and_in_the_rush_hour) {
    const char *const times[] = {"time 02:00", "time 08:00"};
    uint32_t at_a[2];
    for (uint32_t i = 0; i < 2; i++) {
        Game game = open_shuttles();
        game_do(&game, times[i]);
        game_do(&game, "hold W on");
        game_do(&game, "hold E on");
        game_run(&game, 1500);
        at_a[i] = waiting_at(&game, "A");
        if (i == 1) {
            assert_near((double)at_a[i] / waiting_at(&game, "C"), 400.0 / 100, 1);
        }
        game_close(&game);
    }
    assert_true(at_a[1] > 10 * at_a[0]);
}

TEST(people_give_up_after_half_an_hour) {
    Game game = open_with(true, WEST(UNITS, SHUTTLE));
    game_do(&game, "hold W on");
    game_run(&game, 600);
    const uint64_t early = census(&game).appeared;
    game_run(&game, 1190);
    assert_int_equal(census(&game).gave_up, 0);
    game_run(&game, 610);
    assert_near((double)census(&game).gave_up, (double)early, 3);
    assert_all_counted(&game);
    game_close(&game);
}

TEST(nobody_comes_for_a_freight_train_or_to_a_world_that_does_not_ask) {
    for (uint32_t i = 0; i < 2; i++) {
        Game game =
            open_with(i == 0, i == 0 ? WEST("[diesel, van]", SHUTTLE) : WEST(UNITS, SHUTTLE));
        while (game.counts[EVENT_ARRIVE] < 2) {
            game_step(&game);
            assert_false(has_open_doors(&game, "W"));
        }
        assert_int_equal(census(&game).appeared, 0);
        game_close(&game);
    }
}

// A unit has two double doors on a side, and a stream takes 2 s a person.
TEST(a_crowd_takes_time_to_board_and_fills_the_train_and_weighs_it_down) {
    Game game =
        open_with(true, WEST("[multiple_unit]", "{stops: [B, A], repeat: true, dwell_s: 200}"));
    game_do(&game, "time 07:45");
    game_do(&game, "hold W on");
    game_run(&game, 1500);
    game_do(&game, "hold W off");
    game_run_until_arrivals(&game, 1, 400);
    game_run(&game, 21);
    assert_near(aboard(&game, "W"), 2 * 20, 2);
    run_until_loaded(&game);
    const uint32_t places =
        stock_saloon(world_stock(game.world, world_find_stock(game.world, "multiple_unit"))).places;
    assert_int_equal(aboard(&game, "W"), places);
    assert_true(waiting_at(&game, "B") > 0);
    game_do(&game, "show W");
    assert_int_equal(game_number(&game, "train.passengers"), places);
    assert_near(game_number(&game, "train.mass_t"), 46 + places * 0.075, 0.13);
    game_close(&game);
}

TEST(the_ai_moves_only_with_shut_doors_and_people_pass_only_open_ones) {
    Game game = open_with(true, WEST(UNITS, "{stops: [B, A], repeat: true, dwell_s: 0}"));
    double open_s = -INFINITY;
    while (game.counts[EVENT_ARRIVE] < 5) {
        const uint32_t before = aboard(&game, "W");
        const bool was_open = has_open_doors(&game, "W");
        game_step(&game);
        open_s = was_open ? sim_time_s(game.sim) : open_s;
        assert_true(was_open || aboard(&game, "W") == before);
        assert_true(sim_time_s(game.sim) > open_s + 1.5 || fabs(game_speed_mps(&game, "W")) < 0.05);
    }
    assert_true(census(&game).delivered > 20);
    game_close(&game);
}

static double departure_s(bool has_passengers, const char *service, double held_s) {
    char *trains = text_format(WEST("[multiple_unit]", "%s"), service);
    Game game = open_with(has_passengers, trains);
    game_do(&game, "time 08:00");
    game_do(&game, "hold W on");
    game_run(&game, held_s);
    game_do(&game, "hold W off");
    while (game.counts[EVENT_DEPART] == 0) {
        game_step(&game);
    }
    const double time_s = sim_time_s(game.sim);
    game_close(&game);
    free(trains);
    return time_s;
}

TEST(a_timetable_is_kept_and_a_crowd_delays_a_late_train_only_a_little) {
    const char *service = "{stops: [{station: B, depart_s: 400}, A], dwell_s: 10}";
    assert_near(departure_s(true, service, 0), departure_s(false, service, 0), 1);
    const double delay_s = departure_s(true, service, 1200) - departure_s(false, service, 1200);
    assert_true(delay_s > 5 && delay_s < 11);
}

TEST(a_player_works_their_own_doors) {
    Game game = open_with(true, WEST(UNITS, SHUTTLE));
    game_do(&game, "take W");
    game_do(&game, "speed 80");
    game_run_until_arrivals(&game, 1, 400);
    game_do(&game, "speed 0");
    game_run(&game, 30);
    assert_int_equal(aboard(&game, "W"), 0);
    game_do(&game, "doors open");
    game_run(&game, 60);
    assert_true(has_open_doors(&game, "W") && aboard(&game, "W") > 10);
    assert_true(waiting_at(&game, "B") <= 1);
    game_close(&game);
}

TEST(riders_stay_with_their_vehicle_as_trains_part_join_and_go) {
    Game game = open_with(true, WEST(UNITS, SHUTTLE));
    run_until_loaded(&game);
    const uint32_t all = aboard(&game, "W");
    game_do(&game, "take W");
    game_do(&game, "uncouple W 1");
    assert_true(aboard(&game, "W") > 0 && aboard(&game, "W") < all);
    assert_all_counted(&game);
    game_do(&game, "couple W T1");
    assert_int_equal(aboard(&game, "W"), all);
    game_do(&game, "remove W");
    assert_int_equal(census(&game).gave_up, all);
    assert_all_counted(&game);
    game_close(&game);
}

TEST(riders_who_are_kept_shut_in_give_up_at_last) {
    Game game = open_with(true, WEST(UNITS, SHUTTLE));
    run_until_loaded(&game);
    game_do(&game, "hold W on");
    game_run(&game, 5000);
    game_do(&game, "show W");
    assert_int_equal(game_number(&game, "train.passengers"), 0);
    assert_near(game_number(&game, "train.mass_t"), 2 * 46, 0.01);
    assert_all_counted(&game);
    game_close(&game);
}

TEST(a_save_changes_nothing) {
    Game kept = open_shuttles();
    Game saved = open_shuttles();
    for (uint32_t i = 0; i < 40; i++) {
        game_run(&kept, 17.3);
        game_run(&saved, 17.3);
        game_reload(&saved);
        assert_int_equal(sim_hash(saved.sim), sim_hash(kept.sim));
    }
    game_upgrade(&saved);
    assert_int_equal(census(&saved).aboard, census(&kept).aboard);
    game_run(&saved, 600);
    assert_true(census(&saved).delivered > census(&kept).delivered);
    assert_all_counted(&saved);
    game_close(&kept);
    game_close(&saved);
}

TEST(an_edition_loses_only_those_whose_station_has_gone) {
    Game game = open_shuttles();
    run_until_loaded(&game);
    const Census before = census(&game);
    game_do(&game, "demolish stations D");
    assert_int_equal(census(&game).waiting, before.waiting);
    assert_int_equal(census(&game).aboard, before.aboard);

    const uint32_t stranded = waiting_at(&game, "A") + aboard(&game, "W");
    const uint32_t at_c = waiting_at(&game, "C");
    game_do(&game, "demolish stations A");
    assert_true(census(&game).gave_up >= stranded);
    assert_int_equal(waiting_at(&game, "C"), at_c);
    assert_int_equal(aboard(&game, "W"), 0);
    game_run(&game, 600);
    assert_true(census(&game).delivered > before.delivered);
    assert_all_counted(&game);
    game_close(&game);
}

// The line runs only in the morning, and its trains leave the world at each end.
TEST(people_come_for_a_timetable_only_while_it_runs_and_change_between_its_lines) {
    Game game = open_with(
        true, "  []\nlines:\n"
              "  - {id: w, trips: [{stops: [{station: A, depart: '10:20'}, {station: B, arrive: "
              "'10:24'}], every_s: 600, until: '11:00'}]}\n"
              "  - {id: e, trips: [{stops: [{station: B, depart: '10:27'}, {station: C, arrive: "
              "'10:31'}], every_s: 600, until: '11:10'}]}\n");
    game_run(&game, 290);
    assert_int_equal(census(&game).appeared, 0);
    game_run(&game, 5400);
    const Census all = census(&game);
    assert_true(all.appeared > 300 && all.changes > 20);
    assert_true(all.delivered >= all.appeared - 5);
    assert_int_equal(all.waiting + all.aboard, all.appeared - all.delivered - all.gave_up);
    assert_all_counted(&game);
    game_close(&game);
}

// One trip, from far to the west to far to the east, calls at the only station on the map.
TEST(people_come_from_beyond_the_map_and_go_there) {
    const char feed[] =
        "#routes.txt\nroute_id,route_short_name,route_type\nr,R,2\n"
        "#calendar_dates.txt\nservice_id,date,exception_type\ns,20240102,1\n"
        "#stops.txt\nstop_id,stop_name,stop_lat,stop_lon\nW,W,0,-0.5\nM,M,0,0.018\nE,E,0,0.5\n"
        "#trips.txt\nroute_id,service_id,trip_id\nr,s,t\n"
        "#stop_times.txt\ntrip_id,stop_id,stop_sequence,arrival_time,departure_time\n"
        "t,W,1,9:30:00,9:30:00\nt,M,2,10:10:00,10:12:00\nt,E,3,11:00:00,11:00:00\n";
    char *folder = scratch_unfold((const uint8_t *)feed, sizeof feed - 1);
    char *path = temporary_file("railhead: 1\npassengers: true\norigin: {lat: 0, lon: 0}\n"
                                "tracks: [{id: a, points: [[0, 0], [4000, 0]]}]\n");
    Game game =
        game_of(load_world(path, &(LoadOptions){.feeds = {{folder}, 1}}, NULL, &(Error){0}));
    game_run_until_arrivals(&game, 1, 700);
    const Census arrived = census(&game);
    assert_true(arrived.aboard > 10 && arrived.waiting > 0);
    game_reload(&game);
    game_do(&game, "build tracks {id: b, points: [[0, 300], [500, 300]]}");
    game_run(&game, 600);
    assert_int_equal(game.counts[EVENT_EXIT], 1);
    assert_true(census(&game).delivered >= arrived.appeared);
    assert_int_equal(census(&game).aboard + census(&game).gave_up, 0);
    game_close(&game);
    scratch_remove(folder);
    remove(path);
    free(path);
}

static uint64_t bytes_of(const Member *member) {
    return client_figures(member->client).bytes_received;
}

// Two clients see the same train take a crowd on, and only one of them asks for its passengers.
TEST(a_full_platform_costs_a_client_little) {
    Party *party = party_create(
        "railhead: 1\npassengers: true\n"
        "tracks: [{id: a, points: [[0, 0], [4000, 0]]}, {id: b, points: [[0, 50], [4000, 50]]}]\n"
        "stations:\n"
        "  - {id: A, platforms: [{track: a, from_m: 10, to_m: 410}, {track: b, from_m: 10, to_m: "
        "410}, {track: b, from_m: 420, to_m: 820}, {track: b, from_m: 830, to_m: 1230},\n"
        "      {track: b, from_m: 1240, to_m: 1640}, {track: b, from_m: 1650, to_m: 2050}]}\n"
        "  - {id: B, platforms: [{track: a, from_m: 1000, to_m: 1400}]}\n"
        "trains: [{id: T, consist: [electric, {stock: coach, count: 14}], track: a, at_m: 400,\n"
        "          service: {stops: [A, B], repeat: true, dwell_s: 60}}]\n",
        NULL, 1);
    sim_set_clock(party->sim, 8 * 3600);
    Member *plain = party_watch(party, "ada", GOOD_LINE, "T");
    Member *keen = party_watch(party, "bob", GOOD_LINE, "T");
    rh_client_want_life(keen->client, true);
    uint32_t most_waiting = 0;
    uint64_t most_bytes = 0;
    for (uint32_t second = 0; second < 45; second++) {
        const uint64_t before = bytes_of(keen) - bytes_of(plain);
        party_run(party, 1);
        const int64_t more = (int64_t)(bytes_of(keen) - bytes_of(plain) - before);
        most_bytes = MAXIMUM(most_bytes, (uint64_t)MAXIMUM(more, 0));
        most_waiting = MAXIMUM(most_waiting, keen->frame->platforms[0].waiting);
    }
    print_message("%u waiting cost at most %u bytes a second\n", most_waiting,
                  (uint32_t)most_bytes);
    assert_true(most_waiting > 150 && member_train(keen, "T")->vehicles[14].passengers > 5);
    assert_true(most_bytes <= 2000);
    party_free(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_is_counted_once_and_gets_there_some_by_changing),
        cmocka_unit_test(more_come_to_a_larger_place_and_in_the_rush_hour),
        cmocka_unit_test(people_give_up_after_half_an_hour),
        cmocka_unit_test(nobody_comes_for_a_freight_train_or_to_a_world_that_does_not_ask),
        cmocka_unit_test(a_crowd_takes_time_to_board_and_fills_the_train_and_weighs_it_down),
        cmocka_unit_test(the_ai_moves_only_with_shut_doors_and_people_pass_only_open_ones),
        cmocka_unit_test(a_timetable_is_kept_and_a_crowd_delays_a_late_train_only_a_little),
        cmocka_unit_test(a_player_works_their_own_doors),
        cmocka_unit_test(riders_stay_with_their_vehicle_as_trains_part_join_and_go),
        cmocka_unit_test(riders_who_are_kept_shut_in_give_up_at_last),
        cmocka_unit_test(a_save_changes_nothing),
        cmocka_unit_test(an_edition_loses_only_those_whose_station_has_gone),
        cmocka_unit_test(
            people_come_for_a_timetable_only_while_it_runs_and_change_between_its_lines),
        cmocka_unit_test(people_come_from_beyond_the_map_and_go_there),
        cmocka_unit_test(a_full_platform_costs_a_client_little),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
