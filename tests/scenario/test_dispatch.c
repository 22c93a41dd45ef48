// Dispatch on small layouts that are known to trap a careless one.
#include "support/check.h"
#include "support/traffic.h"

// Two platforms at each end, and between them a loop with 500 m from switch to switch. No track
// leads to Nowhere. Each long wagon adds 20 m to a train.
static Game line_with(const char *rest) {
    return game_open("railhead: 1\n"
                     "tracks:\n"
                     "  - {id: A1, points: [[-1200, 0], [0, 0]]}\n"
                     "  - {id: A2, points: [[-1200, 5], [-50, 5], [0, 0]]}\n"
                     "  - {id: west, points: [[0, 0], [3000, 0]]}\n"
                     "  - {id: main, points: [[3000, 0], [3500, 0]]}\n"
                     "  - {id: loop, points: [[3000, 0], [3050, 5], [3450, 5], [3500, 0]]}\n"
                     "  - {id: east, points: [[3500, 0], [6500, 0]]}\n"
                     "  - {id: B1, points: [[7700, 0], [6500, 0]]}\n"
                     "  - {id: B2, points: [[7700, 5], [6550, 5], [6500, 0]]}\n"
                     "  - {id: island, points: [[0, 500], [1000, 500]]}\n"
                     "stations:\n"
                     "  - {id: Nowhere, platforms: [{track: island, from_m: 20, to_m: 900}]}\n"
                     "  - {id: Halt, platforms: [{track: east, from_m: 1200, to_m: 1400}]}\n"
                     "  - {id: A, platforms: [{track: A1, from_m: 20, to_m: 1100}, {track: A2, "
                     "from_m: 20, to_m: 1100}]}\n"
                     "  - {id: B, platforms: [{track: B1, from_m: 20, to_m: 1100}, {track: B2, "
                     "from_m: 20, to_m: 1100}]}\n"
                     "stock: [{id: long, length_m: 20, mass_t: 30}]\n"
                     "%s",
                     rest);
}

#define TRAIN(id, wagons, place, stops)                                             \
    "  - {id: " id ", consist: [diesel, {stock: long, count: " #wagons "}], " place \
    ", service: {" stops "}}\n"
#define AT_A "track: A1, at_m: 1100"
#define AT_B "track: B1, at_m: 1100"

// The time at which the second train arrives.
static double time_of(const char *trains) {
    Game game = line_with(trains);
    game_run_until_arrivals(&game, game.world->trains.count, 3000);
    const double time_s = sim_time_s(game.sim);
    assert_int_equal(game.counts[EVENT_DEADLOCK], 0);
    game_close(&game);
    return time_s;
}

// One at a time would take twice as long as one alone.
TEST(trains_meet_in_a_loop_and_follow_block_by_block) {
    const double alone_s = time_of("trains:\n" TRAIN("T1", 5, AT_A, "stops: [B]"));
    assert_true(time_of("trains:\n" TRAIN("T1", 5, AT_A, "stops: [B]")
                            TRAIN("T2", 5, AT_B, "stops: [A]")) < 1.2 * alone_s);
    assert_true(time_of("trains:\n" TRAIN("T1", 5, AT_A, "stops: [B]") TRAIN(
                    "T2", 5, "track: A2, at_m: 1100", "stops: [B]")) < 1.35 * alone_s);
}

// Scenario 6.
TEST(a_train_too_long_for_the_loop_is_held_where_it_fits) {
    Game game = line_with("trains:\n" TRAIN("T1", 34, AT_A, "stops: [B]")
                              TRAIN("T2", 34, AT_B, "stops: [A]"));
    while (game.counts[EVENT_ARRIVE] < 2 && sim_time_s(game.sim) < 2000) {
        game_run(&game, 1);
        const bool both_out = fabs(game_front(&game, "T1").x - 3250) < 3250 &&
                              fabs(game_front(&game, "T2").x - 3250) < 3250;
        assert_false(both_out);
    }
    assert_int_equal(game.counts[EVENT_ARRIVE], 2);
    game_close(&game);
}

// Scenario 6 again. Both would have fitted, or one, when they set out.
TEST(a_train_lengthened_on_the_way_still_gets_through) {
    Game game = line_with("trains:\n" TRAIN("T1", 10, "track: west, at_m: 1500", "stops: [B]")
                              TRAIN("T2", 34, "track: east, at_m: 1500, facing: backward",
                                    "stops: [A]") "  - {id: extra, consist: [{stock: long, count: "
                                                  "24}], track: west, at_m: 1278}\n");
    game_step(&game);
    game_do(&game, "couple T1 extra");
    game_run_until_arrivals(&game, 2, 3600);
    game_close(&game);
}

TEST(trains_placed_face_to_face_sort_themselves_out) {
    Game game = line_with("trains:\n" TRAIN("T1", 5, "track: west, at_m: 1000", "stops: [B]") TRAIN(
        "T2", 5, "track: west, at_m: 2000, facing: backward", "stops: [A]"));
    game_run_until_arrivals(&game, 2, 1800);
    assert_int_equal(game.counts[EVENT_DEADLOCK], 0);
    game_close(&game);
}

// Neither has a refuge before the stop that it can reach.
TEST(trains_that_skip_a_stop_are_marshalled_to_the_next) {
    Game game = line_with("trains:\n" TRAIN("T1", 5, "track: east, at_m: 2000", "stops: [B]") TRAIN(
        "T2", 5, "track: east, at_m: 2500, facing: backward", "stops: [Halt]"));
    game_do(&game, "service T1 Nowhere B Halt");
    game_do(&game, "service T2 Nowhere Halt B");
    game_run(&game, 1800);
    assert_true(traffic_all_arrived_since(&game, 1));
    assert_true(game.counts[EVENT_STOP_SKIPPED] >= 2);
    assert_int_equal(game.counts[EVENT_DEADLOCK], 0);
    game_close(&game);
}

// With the loop blocked, the two must not both set out for it.
TEST(parked_wagons_are_gone_round) {
    Game game = line_with("trains:\n" TRAIN("T1", 5, AT_A, "stops: [B, A], repeat: true") TRAIN(
        "T2", 5, AT_B, "stops: [A, B], repeat: true") "  - {id: parked, consist: [long], track: "
                                                      "main, at_m: 250}\n");
    game_run_until_arrivals(&game, 6, 4000);
    assert_true(traffic_all_arrived_since(&game, 1000));
    assert_int_equal(game.counts[EVENT_DEADLOCK], 0);
    game_close(&game);
}

TEST(a_blocked_line_is_reported_and_then_runs_again) {
    Game game = line_with("trains:\n" TRAIN("T1", 5, AT_A, "stops: [B]"));
    game_run(&game, 30);
    game_do(&game, "spawn east 1500 tank*2");
    game_run(&game, 900);
    assert_int_equal(game.counts[EVENT_DEADLOCK], 1);
    assert_string_equal(json_string_value(json_object_get(game.last_event, "train")), "T1");
    assert_string_equal(json_string_value(json_object_get(game.last_event, "waits_for")), "T2");
    game_do(&game, "remove T2");
    game_run_until_arrivals(&game, 1, 600);
    game_close(&game);
}

TEST(trains_that_end_at_one_platform_draw_up_behind_one_another) {
    Game game =
        game_open("railhead: 1\n"
                  "tracks: [{id: line, points: [[0, 0], [5000, 0]]}]\n"
                  "stations: [{id: B, platforms: [{track: line, from_m: 4500, to_m: 4900}]}]\n"
                  "stock: [{id: long, length_m: 20, mass_t: 30}]\n"
                  "trains:\n" TRAIN("T1", 3, "track: line, at_m: 2500", "stops: [B]")
                      TRAIN("T2", 3, "track: line, at_m: 500", "stops: [B]"));
    game_run_until_arrivals(&game, 2, 900);
    assert_near(game_front(&game, "T2").x, 4900 - game_train(&game, "T1")->trail.length_m - 5, 4);
    game_close(&game);
}

// The line ends in one platform each way, so all four have to be in the loop at once.
TEST(short_trains_queue_in_one_loop) {
    Game game = game_open("railhead: 1\n"
                          "tracks:\n"
                          "  - {id: west, points: [[0, 0], [2000, 0]]}\n"
                          "  - {id: main, points: [[2000, 0], [2800, 0]]}\n"
                          "  - {id: loop, points: [[2000, 0], [2100, 5], [2700, 5], [2800, 0]]}\n"
                          "  - {id: east, points: [[4800, 0], [2800, 0]]}\n"
                          "stations: [{id: A, platforms: [{track: west, from_m: 100, to_m: 500}]}, "
                          "{id: B, platforms: [{track: east, from_m: 100, to_m: 500}]}]\n"
                          "stock: [{id: long, length_m: 20, mass_t: 30}]\n"
                          "trains:\n" TRAIN("T1", 2, "track: west, at_m: 900", "stops: [B]")
                              TRAIN("T2", 2, "track: west, at_m: 400", "stops: [B]")
                                  TRAIN("T3", 2, "track: east, at_m: 900", "stops: [A]")
                                      TRAIN("T4", 2, "track: east, at_m: 400", "stops: [A]"));
    game_run_until_arrivals(&game, 4, 1800);
    game_close(&game);
}

TEST(a_train_that_starts_too_fast_for_its_stop_comes_back) {
    Game game =
        line_with("trains:\n" TRAIN("T1", 3, "track: B1, at_m: 1050, speed_kmh: 70", "stops: [B]"));
    game_run_until_arrivals(&game, 1, 900);
    assert_true(game_front(&game, "T1").x > 6600);
    game_free(&game);
}

// On the 4% fall its brakes have little to spare, though over its whole braking distance they have.
TEST(a_train_brakes_in_time_for_a_stop_beyond_a_crest) {
    for (uint32_t end_m = 2650; end_m <= 2900; end_m += 125) {
        Game game = game_open(
            "railhead: 1\n"
            "tracks: [{id: a, points: [[0, 0, 0], [2500, 0, 0], [3500, 0, -40]]}]\n"
            "stations: [{id: B, platforms: [{track: a, from_m: 2400, to_m: %u}]}]\n"
            "trains: [{id: T1, consist: [diesel, {stock: van, count: 7}], track: a, at_m: 300, "
            "service: {stops: [B]}}]\n",
            end_m);
        game_run_until_arrivals(&game, 1, 900);
        assert_near(game_front(&game, "T1").x, end_m, 0.5);
        game_close(&game);
    }
}

TEST(departures_wait_for_their_time) {
    Game game = line_with(
        "trains:\n" TRAIN("T1", 2, AT_A, "stops: [{station: B, depart_s: 900}, A], dwell_s: 10"));
    game_run(&game, 899);
    assert_int_equal(game.counts[EVENT_ARRIVE], 1);
    assert_int_equal(game.counts[EVENT_DEPART], 0);
    game_run(&game, 30);
    assert_int_equal(game.counts[EVENT_DEPART], 1);
    game_close(&game);
}

// A one-way balloon loop at the end of a line.
static Game balloon_with(uint32_t wagons) {
    return game_open("railhead: 1\n"
                     "tracks:\n"
                     "  - {id: line, points: [[0, 0], [3000, 0]]}\n"
                     "  - {id: balloon, one_way: true, points: [[3000, 0], [3060, 6], [3120, 28], "
                     "[3180, 62], [3230, 85], [3275, 85], [3315, 65],\n"
                     "     [3342, 25], [3342, -25], [3315, -65], [3275, -85], [3230, -85], [3180, "
                     "-62], [3120, -28], [3060, -6], [3000, 0]]}\n"
                     "stations:\n"
                     "  - {id: A, platforms: [{track: line, from_m: 20, to_m: 1200}]}\n"
                     "  - {id: B, platforms: [{track: balloon, from_m: 300, to_m: 400}]}\n"
                     "stock: [{id: long, length_m: 20, mass_t: 20}]\n"
                     "trains: [{id: T1, consist: [diesel, {stock: long, count: %u}], track: line, "
                     "at_m: 1200, service: {stops: [B, A]}}]\n",
                     wagons);
}

// Scenario 7. The loop is 805 m long, and about 730 m of that is clear of its junction.
TEST(no_train_is_routed_into_its_own_tail) {
    Game game = balloon_with(34);
    game_run_until_arrivals(&game, 2, 1500);
    assert_near(game_front(&game, "T1").x, 20, 1); // it has come round, and its locomotive leads
    game_close(&game);

    game = balloon_with(40);
    game_run(&game, 1500);
    game_do(&game, "take T1");
    game_do(&game, "speed 30");
    game_run(&game, 900);
    assert_near(game_speed_mps(&game, "T1"), 0, 0);
    game_close(&game);
}

// Backing on down the loop would be the shorter way to A, and into the face of any other train.
TEST(the_ai_does_not_go_on_the_wrong_way_from_where_a_player_left) {
    for (uint32_t i = 0; i < 4; i++) {
        const bool stopped = i % 2 == 0;
        const bool shunted = i / 2 == 0;
        Game game = balloon_with(1);
        game_run_until_arrivals(&game, 1, 1500);
        game_do(&game, "take T1");
        game_do(&game, shunted ? "shunt on" : "shunt off");
        game_do(&game, "speed -10");
        game_run(&game, 40);
        assert_true(game_speed_mps(&game, "T1") < -2);
        if (stopped) {
            game_do(&game, "speed 0");
            game_run_until_stopped(&game, "T1", 60);
        }
        game_do(&game, "leave");
        const double left_x_m = game_front(&game, "T1").x;
        while (game_front(&game, "T1").y > 0 && sim_time_s(game.sim) < 3000) {
            game_run(&game, 1);
            assert_true(game_front(&game, "T1").x > left_x_m - 30);
        }
        game_run_until_arrivals(&game, 2, 1500);
        game_close(&game);
    }
}

// It starts just past the platform, so it runs on as far as its brakes need, and turns there.
TEST(a_train_that_starts_moving_turns_only_where_it_can_stop) {
    Game game = game_open("railhead: 1\n"
                          "tracks: [{id: line, points: [[0, 0], [3000, 0]]}]\n"
                          "stations:\n"
                          "  - {id: A, platforms: [{track: line, from_m: 20, to_m: 200}]}\n"
                          "  - {id: B, platforms: [{track: line, from_m: 1000, to_m: 1200}]}\n"
                          "trains: [{id: T1, consist: [diesel], track: line, at_m: 1204, "
                          "speed_kmh: 12, service: {stops: [B, A]}}]\n");
    game_step(&game);
    game_do(&game, "show T1");
    const double speed_mps = 12 / KMH_PER_MPS;
    assert_in_range(game_number(&game, "train.ahead.authority_m"),
                    speed_mps * speed_mps / (2 * 0.9), 30);
    game_run_until_arrivals(&game, 2, 600);
    game_close(&game);
}

// Scenario 7. A stop on each arm of a wye, so that each lap turns the train round.
TEST(a_wye_and_a_figure_of_eight_keep_a_train_the_right_way_round) {
    Game game = game_open("railhead: 1\n"
                          "tracks:\n"
                          "  - {id: west, points: [[-800, 0], [0, 0]]}\n"
                          "  - {id: base, points: [[0, 0], [400, 0]]}\n"
                          "  - {id: east, points: [[400, 0], [1200, 0]]}\n"
                          "  - {id: left, points: [[0, 0], [52, 7], [100, 27], [141, 59], [173, "
                          "100], [193, 148], [200, 200]]}\n"
                          "  - {id: right, points: [[400, 0], [348, 7], [300, 27], [259, 59], "
                          "[227, 100], [207, 148], [200, 200]]}\n"
                          "  - {id: north, points: [[200, 200], [200, 1000]]}\n"
                          "stations:\n"
                          "  - {id: W, platforms: [{track: west, from_m: 20, to_m: 600}]}\n"
                          "  - {id: E, platforms: [{track: east, from_m: 200, to_m: 780}]}\n"
                          "  - {id: N, platforms: [{track: north, from_m: 200, to_m: 780}]}\n"
                          "trains: [{id: T1, consist: [diesel, {stock: coach, count: 16}], track: "
                          "west, at_m: 600, service: {stops: [E, N, W]}}]\n");
    game_run_until_arrivals(&game, 3, 1500);
    assert_near(game_front(&game, "T1").x, -780, 1);
    game_close(&game);

    // Each lobe is about 700 m from the diamond back to it.
    for (uint32_t wagons = 32; wagons <= 38; wagons += 6) {
        game = game_open(
            "railhead: 1\n"
            "tracks:\n"
            "  - {id: a, points: [[0, 0], [80, 80], [130, 108], [180, 108], [230, 80], [256, 28], "
            "[256, -28], [230, -80], [180, -108], [130, -108], [80, -80], [0, 0]]}\n"
            "  - {id: b, points: [[0, 0], [-80, 80], [-130, 108], [-180, 108], [-230, 80], [-256, "
            "28], [-256, -28], [-230, -80], [-180, -108], [-130, -108], [-80, -80], [0, 0]]}\n"
            "stations: [{id: S, platforms: [{track: a, from_m: 600, to_m: 690}]}]\n"
            "stock: [{id: long, length_m: 20, mass_t: 20}]\n"
            "trains: [{id: T1, consist: [diesel, {stock: long, count: %u}], track: a, at_m: 350, "
            "service: {stops: [S], repeat: true, dwell_s: 5}}]\n",
            wagons);
        game_run(&game, 900);
        assert_int_equal(game.counts[EVENT_ARRIVE] >= 3, wagons == 32);
        game_close(&game);
    }
}

// Scenario 5, with 4 to 12 trains. The soak runs many more seeds.
TEST(opposing_trains_on_single_track_all_arrive) {
    for (uint32_t seed = 0; seed < 5; seed++) {
        Game game = game_of(traffic_single_line(seed, 4 + 2 * seed, false));
        game_run_until_arrivals(&game, 4 + 2 * seed, 7200);
        assert_int_equal(game.counts[EVENT_DEADLOCK], 0);
        game_close(&game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trains_meet_in_a_loop_and_follow_block_by_block),
        cmocka_unit_test(a_train_too_long_for_the_loop_is_held_where_it_fits),
        cmocka_unit_test(a_train_lengthened_on_the_way_still_gets_through),
        cmocka_unit_test(trains_placed_face_to_face_sort_themselves_out),
        cmocka_unit_test(trains_that_skip_a_stop_are_marshalled_to_the_next),
        cmocka_unit_test(parked_wagons_are_gone_round),
        cmocka_unit_test(a_blocked_line_is_reported_and_then_runs_again),
        cmocka_unit_test(trains_that_end_at_one_platform_draw_up_behind_one_another),
        cmocka_unit_test(short_trains_queue_in_one_loop),
        cmocka_unit_test(a_train_that_starts_too_fast_for_its_stop_comes_back),
        cmocka_unit_test(a_train_brakes_in_time_for_a_stop_beyond_a_crest),
        cmocka_unit_test(departures_wait_for_their_time),
        cmocka_unit_test(no_train_is_routed_into_its_own_tail),
        cmocka_unit_test(the_ai_does_not_go_on_the_wrong_way_from_where_a_player_left),
        cmocka_unit_test(a_train_that_starts_moving_turns_only_where_it_can_stop),
        cmocka_unit_test(a_wye_and_a_figure_of_eight_keep_a_train_the_right_way_round),
        cmocka_unit_test(opposing_trains_on_single_track_all_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
