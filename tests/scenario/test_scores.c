// Scored stops, doors, and the ways of earning points that must not work.
#include "support/check.h"
#include "support/game.h"

#include <stdio.h>

// The markers are at 600, 2,000 and 3,400 m for a train that goes east.
static Game on_the_line(const char *train) {
    return game_open("railhead: 1\njobs: true\n"
                     "tracks: [{id: line, points: [[0, 0], [5000, 0]], speed_limit_kmh: 80}]\n"
                     "stations:\n"
                     "- {id: A, platforms: [{track: line, from_m: 520, to_m: 600}]}\n"
                     "- {id: B, platforms: [{track: line, from_m: 1900, to_m: 2000}]}\n"
                     "- {id: C, platforms: [{track: line, from_m: 3300, to_m: 3400}]}\n"
                     "trains: [{id: T, consist: [multiple_unit], track: line, at_m: 600, %s}]",
                     train);
}

#define SERVICE "service: {stops: [B, C], dwell_s: 20}"

static double scored(const Game *game, const char *key) {
    assert_string_equal(json_string_value(json_object_get(game->last_event, "event")),
                        "stop_scored");
    const json_t *part = json_object_get(json_object_get(game->last_event, "parts"), key);
    return json_number_value(part != NULL ? part : json_object_get(game->last_event, key));
}

// From 60 km/h at an even 0.4 m/s², to stand so far short of the marker.
static void stop_short(Game *game, double short_m) {
    const uint32_t arrivals = game->counts[EVENT_ARRIVE];
    game_do(game, "speed 60 25");
    for (bool is_braking = false; game->counts[EVENT_ARRIVE] == arrivals; game_run(game, 0.25)) {
        assert_true(sim_time_s(game->sim) < 1000);
        game_do(game, "show T");
        const double speed_mps = game_number(game, "train.speed_mps");
        const double left_m = game_number(game, "ahead.next_stop.distance_m") - short_m;
        is_braking |= speed_mps * speed_mps > 2 * 0.4 * left_m;
        if (is_braking && speed_mps > 0.05) {
            char line[40];
            snprintf(line, sizeof line, "speed 0 %.2f", 2 * MAXIMUM(left_m, 0) / speed_mps);
            game_do(game, line);
        }
    }
}

TEST(a_stop_at_the_marker_earns_all_and_one_short_of_it_less) {
    Game game = on_the_line(SERVICE);
    game_do(&game, "take T");
    game_do(&game, "show T");
    assert_near(game_number(&game, "ahead.next_stop.x"), 2000, 0.001);
    stop_short(&game, 0);
    assert_near(scored(&game, "points"), 100, 0);
    game_run(&game, 20);
    stop_short(&game, 15.5); // half way from 1 m to 30
    assert_near(scored(&game, "accuracy"), 20, 1);
    game_do(&game, "logbook");
    assert_near(game_number(&game, "logbook.points"), 180, 1);
    assert_near(game_number(&game, "logbook.stops"), 2, 0);
    assert_near(game_number(&game, "logbook.distance_km"), 2.8 - 0.0155, 0.02);
    game_close(&game);
}

TEST(a_late_arrival_loses_the_points_for_time) {
    Game game = on_the_line("service: {stops: [{station: B, depart_s: 30}, C], dwell_s: 20}");
    game_do(&game, "take T");
    game_run(&game, 100);
    stop_short(&game, 0);
    assert_near(scored(&game, "time"), 0, 0);
    assert_near(scored(&game, "points"), 80, 0);
    game_close(&game);
}

TEST(a_stop_that_protection_makes_earns_only_for_time) {
    Game game = on_the_line(SERVICE);
    game_do(&game, "take T");
    game_do(&game, "speed 80");
    game_run_until_arrivals(&game, 1, 200);
    assert_near(scored(&game, "points"), 20, 0);
    game_close(&game);
}

TEST(the_ai_earns_nobody_anything) {
    Game game = on_the_line(SERVICE);
    game_do(&game, "take T");
    game_do(&game, "leave");
    game_run_until_arrivals(&game, 1, 200);
    assert_int_equal(game.counts[EVENT_STOP_SCORED], 0);

    game_run(&game, 60);
    game_do(&game, "take T"); // which keeps its speed, until protection stops it
    game_run_until_arrivals(&game, 2, 200);
    assert_near(scored(&game, "points"), 0, 0);
    game_close(&game);
}

TEST(taking_over_for_the_last_metres_earns_nothing) {
    Game game = on_the_line(SERVICE);
    while (game_front(&game, "T").x < 1910) {
        game_run(&game, 0.25);
    }
    game_do(&game, "take T");
    game_run(&game, 0.1);
    game_do(&game, "speed 0 15");
    game_run_until_arrivals(&game, 1, 200);
    assert_near(scored(&game, "points"), 0, 0);
    game_close(&game);
}

TEST(shuffling_out_of_a_station_and_back_earns_nothing) {
    Game game = on_the_line("brakes: applied");
    game_do(&game, "take T");
    for (uint32_t i = 0; i < 3; i++) {
        game_do(&game, "speed -40");
        game_run(&game, 40);
        game_do(&game, "speed 0");
        game_run_until_stopped(&game, "T", 60);
        game_do(&game, "goto A");
        stop_short(&game, 0);
        assert_near(scored(&game, "points"), 0, 0);
    }
    game_close(&game);
}

TEST(a_train_gets_no_power_while_its_driver_has_the_doors_open) {
    Game game = on_the_line("brakes: applied");
    game_do(&game, "take T");
    game_do(&game, "doors open");
    game_refuse(&game, "speed 20", "doors_open", "close them");
    game_refuse(&game, "throttle 1", "doors_open", "close them");
    game_reload(&game);
    game_do(&game, "show T");
    assert_string_equal(game_text(&game, "train.doors"), "open");
    game_do(&game, "doors close");
    game_do(&game, "speed 20");
    game_run(&game, 10);
    game_refuse(&game, "doors open", "too_fast", "stop T");
    game_close(&game);
}

TEST(doors_that_the_driver_did_not_open_shut_by_themselves) {
    Game game = on_the_line("brakes: applied");
    game_do(&game, "take T");
    game_do(&game, "doors open");
    game_do(&game, "leave");
    game_do(&game, "take T");
    game_do(&game, "speed 20");
    game_run(&game, 0.2);
    game_do(&game, "show T");
    assert_string_equal(game_text(&game, "train.doors"), "closed");
    game_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stop_at_the_marker_earns_all_and_one_short_of_it_less),
        cmocka_unit_test(a_late_arrival_loses_the_points_for_time),
        cmocka_unit_test(a_stop_that_protection_makes_earns_only_for_time),
        cmocka_unit_test(the_ai_earns_nobody_anything),
        cmocka_unit_test(taking_over_for_the_last_metres_earns_nothing),
        cmocka_unit_test(shuffling_out_of_a_station_and_back_earns_nothing),
        cmocka_unit_test(a_train_gets_no_power_while_its_driver_has_the_doors_open),
        cmocka_unit_test(doors_that_the_driver_did_not_open_shut_by_themselves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
