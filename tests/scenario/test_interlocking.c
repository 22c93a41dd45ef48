// Locks, signals, dispatchers and train protection, on a single line with one passing loop.
#include "railway/interlocking/path.h"
#include "support/check.h"
#include "support/game.h"

static Game loop_line(const char *rest) {
    return game_open("railhead: 1\n"
                     "tracks:\n"
                     "  - {id: west, points: [[0, 0], [2000, 0]]}\n"
                     "  - {id: main, points: [[2000, 0], [2800, 0]]}\n"
                     "  - {id: loop, points: [[2000, 0], [2100, 5], [2700, 5], [2800, 0]]}\n"
                     "  - {id: east, points: [[2800, 0], [5000, 0]]}\n"
                     "junctions: [{id: W1, at: [2000, 0]}, {id: W2, at: [2800, 0]}]\n"
                     "stations:\n"
                     "  - {id: A, platforms: [{track: west, from_m: 100, to_m: 500}]}\n"
                     "  - {id: B, platforms: [{track: east, from_m: 1700, to_m: 2100}]}\n"
                     "%s",
                     rest);
}

#define SIGNALS                                                      \
    "signals:\n"                                                     \
    "  - {id: home, track: west, at_m: 1900, facing: forward}\n"     \
    "  - {id: main_exit, track: main, at_m: 700, facing: forward}\n" \
    "  - {id: loop_exit, track: loop, at_m: 700, facing: forward}\n"
#define FREE \
    "trains:\n  - {id: T1, consist: [diesel, {stock: van, count: 8}], track: west, at_m: 450}\n"
#define TO_B                                                                                    \
    "trains:\n  - {id: T1, consist: [multiple_unit], track: west, at_m: 450, service: {stops: " \
    "[B]}}\n"

// The loop is a little longer than its extent in x, so the tail gets some leeway.
static bool is_over(const Game *game, double x_m) {
    const double front_m = game_front(game, "T1").x;
    return front_m > x_m && front_m - game_train(game, "T1")->trail.length_m < x_m - 0.5;
}

// Scenario 4, each way.
TEST(a_switch_never_moves_under_a_train) {
    Game game = loop_line(FREE);
    game_do(&game, "take T1");
    game_do(&game, "switch W1 loop");
    const char *const runs[] = {"speed 60", "speed -60"};
    for (uint32_t run = 0; run < 2; run++) {
        game_do(&game, runs[run]);
        uint32_t refusals = 0;
        while (run == 0 ? game_front(&game, "T1").x < 2400 : game_front(&game, "T1").x > 1900) {
            if (is_over(&game, 2000)) {
                game_refuse(&game, "switch W1 main", "switch_occupied", "W1 is under T1");
                refusals++;
            }
            game_step(&game);
        }
        assert_true(refusals > 5 * TICK_HZ);
        assert_near(game_front(&game, "T1").y, run == 0 ? 5 : 0, 0.01);
    }
    game_close(&game);
}

TEST(a_route_locks_its_switches_until_the_tail_has_passed) {
    Game game = loop_line(TO_B);
    while (game_front(&game, "T1").x < 1800) {
        game_step(&game);
    }
    game_refuse(&game, "switch W1 loop", "switch_locked", "W1 is locked for T1");
    game_do(&game, "junctions");
    assert_string_equal(game_text(&game, "junctions.0.locked_by"), "T1");
    while (game_front(&game, "T1").x < 2250) {
        game_step(&game);
    }
    game_do(&game, "switch W1 loop");
    game_run_until_arrivals(&game, 1, 400);
    assert_near(game_front(&game, "T1").x, 4900, 1);
    game_close(&game);
}

TEST(protection_stops_a_player_at_a_red_signal_and_at_the_buffers) {
    Game game = loop_line(SIGNALS FREE);
    game_do(&game, "auto home off");
    game_do(&game, "take T1");
    game_do(&game, "brake 0");
    game_do(&game, "reverser forward");
    game_do(&game, "throttle 1");
    double top_mps = 0;
    for (uint32_t second = 0; second < 240; second++) {
        game_run(&game, 1);
        top_mps = fmax(top_mps, game_speed_mps(&game, "T1"));
    }
    assert_near(top_mps * KMH_PER_MPS, 85, 5);
    assert_near(game_front(&game, "T1").x, 1890, 10);
    game_do(&game, "why T1");
    assert_contains(game_text(&game, "why"), "worked by hand");

    game_do(&game, "auto home on");
    game_do(&game, "speed 200");
    game_run(&game, 400);
    assert_near(game_front(&game, "T1").x, 4995, 5);
    assert_near(game_speed_mps(&game, "T1"), 0, 0);
    game_close(&game);
}

TEST(without_protection_a_player_can_pass_a_red_signal) {
    Game game = loop_line("protection: false\n" SIGNALS FREE);
    game_do(&game, "cancel home");
    game_do(&game, "take T1");
    game_do(&game, "speed 60");
    game_run(&game, 130);
    assert_int_equal(game.counts[EVENT_SIGNAL_PASSED_AT_DANGER], 1);
    assert_string_equal(json_string_value(json_object_get(game.last_event, "signal")), "home");
    game_free(&game);
}

TEST(a_dispatcher_sets_a_route_and_cannot_snatch_it_back) {
    Game game = loop_line(SIGNALS TO_B);
    game_do(&game, "auto home off");
    game_do(&game, "route home loop_exit");
    game_refuse(&game, "switch W1 main", "switch_locked", "home");
    game_refuse(&game, "route loop_exit home", "no_route", "without reversing");
    game_do(&game, "cancel home");
    game_do(&game, "switch W1 main");
    game_run(&game, 200);
    game_do(&game, "why home");
    assert_contains(game_text(&game, "why"), "worked by hand");

    game_do(&game, "route home loop_exit");
    game_do(&game, "signals");
    assert_string_equal(game_text(&game, "signals.0.aspect"), "caution");
    while (game_front(&game, "T1").x < 2400) {
        game_step(&game);
    }
    assert_near(game_front(&game, "T1").y, 5, 0.01);
    while (game_front(&game, "T1").x < 2650) {
        game_step(&game);
    }
    game_refuse(&game, "cancel loop_exit", "approach_locked", "T1 is too near");
    game_run_until_arrivals(&game, 1, 400);
    game_do(&game, "signals");
    assert_string_equal(game_text(&game, "signals.0.aspect"), "stop");
    game_close(&game);
}

// A train takes up a dispatcher's route by cutting its own path where a sum of lengths says.
TEST(a_path_that_is_cut_at_a_switch_keeps_neither_branch) {
    Game game = loop_line(FREE);
    const Track *track = game.world->track;
    const LegId west = game_train(&game, "T1")->trail.legs.items[0];
    uint32_t *use = NEW(uint32_t, track_leg_count(track));
    Paths paths = paths_create(game.world, &sim_fleet(game.sim)->zones, use);
    Path *path = path_open(&paths);
    path_append(&paths, path, west, 0, 2000);
    path_append(&paths, path, track_exits(track, west).items[0], 0, 500);
    path_cut(&paths, path, nextafter(2000, INFINITY));
    assert_int_equal(path->spans.count, 1);
    paths_free(&paths);
    free(use);
    game_close(&game);
}

TEST(a_held_train_stops_and_goes_on) {
    Game game = loop_line(TO_B);
    game_run(&game, 20);
    game_do(&game, "hold T1 on");
    game_run(&game, 600);
    assert_int_equal(game.counts[EVENT_ARRIVE] + game.counts[EVENT_DEADLOCK], 0);
    game_do(&game, "why T1");
    assert_contains(game_text(&game, "why"), "dispatcher holds");
    game_do(&game, "hold T1 off");
    game_run_until_arrivals(&game, 1, 400);
    game_close(&game);
}

TEST(shunting_draws_up_to_wagons_and_couples) {
    Game game = loop_line(
        FREE "  - {id: wagons, consist: [{stock: tank, count: 3}], track: main, at_m: 300}\n");
    game_do(&game, "take T1");
    game_do(&game, "speed 50");
    game_run(&game, 240);
    assert_true(game_front(&game, "T1").x < 2000);
    game_do(&game, "why T1");
    assert_contains(game_text(&game, "why"), "wagons");
    game_do(&game, "shunt on");
    while (!game_try(&game, "couple T1 wagons")) {
        game_run(&game, 0.5);
        assert_true(sim_time_s(game.sim) < 500);
    }
    assert_int_equal(game_train(&game, "T1")->count, 12);
    game_close(&game);
}

TEST(a_shunter_that_leans_on_braked_wagons_is_told_so) {
    Game game = loop_line("trains:\n  - {id: T1, consist: [shunter], track: main, at_m: 100}\n"
                          "  - {id: wagons, consist: [{stock: tank, count: 12}], track: main, "
                          "at_m: 350}\n");
    game_do(&game, "take T1");
    game_do(&game, "shunt on");
    game_do(&game, "speed 15");
    game_run(&game, 120);
    game_do(&game, "why T1");
    assert_contains(game_text(&game, "why"), "against the buffers");
    game_do(&game, "couple T1 wagons");
    game_close(&game);
}

TEST(a_player_takes_an_ai_train_and_hands_it_back) {
    Game game = loop_line(TO_B);
    game_run(&game, 60);
    game_do(&game, "take T1");
    game_do(&game, "speed 0");
    game_run_until_stopped(&game, "T1", 60);
    game_do(&game, "speed -30");
    game_run(&game, 30);
    assert_near(game_speed_mps(&game, "T1") * KMH_PER_MPS, -30, 1);
    game_do(&game, "leave");
    game_run_until_arrivals(&game, 1, 600);
    assert_near(game_front(&game, "T1").x, 4900, 1);
    game_close(&game);
}

TEST(goto_sets_routes_for_a_player_who_then_leaves) {
    Game game = loop_line(FREE "  - {id: wagons, consist: [tank], track: main, at_m: 300}\n");
    game_do(&game, "take T1");
    game_refuse(&game, "goto C", "no_such_station", "C");
    game_do(&game, "goto B");
    game_do(&game, "speed 70");
    game_run_until_arrivals(&game, 1, 500);
    assert_near(game_front(&game, "T1").x, 4900, 5);
    game_do(&game, "speed -70");
    game_run(&game, 40);
    game_do(&game, "leave");
    game_run(&game, 60);
    assert_near(game_speed_mps(&game, "T1"), 0, 0);
    game_close(&game);
}

TEST(a_turntable_turns_a_locomotive) {
    Game game = game_open("railhead: 1\n"
                          "tracks:\n"
                          "  - {id: road, points: [[0, 0], [200, 0]]}\n"
                          "  - {id: table, points: [[200, 0], [226, 0]], structure: turntable}\n"
                          "trains: [{id: T1, consist: [shunter], track: road, at_m: 150}]\n");
    game_do(&game, "take T1");
    game_do(&game, "speed 8");
    while (game_front(&game, "T1").x < 203) {
        game_step(&game);
    }
    game_refuse(&game, "switch table road", "switch_occupied", "T1");
    game_run_until_stopped(&game, "T1", 60);
    const double reach_m = game_front(&game, "T1").x - 213;
    game_do(&game, "speed 0");
    game_do(&game, "switch table road");
    game_run(&game, 40);
    assert_near(game_front(&game, "T1").x, 213 - reach_m, 0.01);
    game_do(&game, "speed 20");
    game_run(&game, 25);
    assert_true(game_front(&game, "T1").x < 150);
    game_close(&game);
}

// Scenario 8. Every command and step is followed by the check that each lock has a live owner.
TEST(locks_keep_live_owners_when_trains_change_in_mid_route) {
    static const char *const lines[] = {"take T1",
                                        "take T2",
                                        "leave",
                                        "speed 60",
                                        "speed -60",
                                        "uncouple T1 2",
                                        "uncouple T2 1",
                                        "remove T3",
                                        "remove T4",
                                        "couple T1 T3",
                                        "shunt on",
                                        "shunt off",
                                        "switch W1 loop",
                                        "switch W2 main",
                                        "goto A",
                                        "goto B",
                                        "hold T2 on",
                                        "hold T2 off",
                                        "spawn loop 400 diesel van*3",
                                        "service T1 B A",
                                        "route S1 S3",
                                        "cancel S1",
                                        "auto S1 on",
                                        "rerail T1",
                                        "remove T2"};
    uint32_t done = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        Random random = {seed};
        Game game =
            loop_line("trains:\n"
                      "  - {id: T1, consist: [diesel, {stock: van, count: 5}, diesel], track: "
                      "west, at_m: 450, service: {stops: [B, A], repeat: true}}\n"
                      "  - {id: T2, consist: [multiple_unit, multiple_unit], track: east, at_m: "
                      "1700, facing: backward, service: {stops: [A, B], repeat: true}}\n");
        for (uint32_t i = 0; i < 60; i++) {
            done += game_try(&game, lines[random_below(&random, COUNT_OF(lines))]);
            game_run(&game, random_between(&random, 0, 25));
        }
        for (uint32_t i = 0; i < sim_fleet(game.sim)->trains.count; i++) {
            char *line = text_format("remove \"%s\"", sim_fleet(game.sim)->trains.items[i].name);
            assert_true(ID_IS_NULL(sim_fleet(game.sim)->trains.items[i].id) ||
                        game_try(&game, line));
            free(line);
        }
        game_do(&game, "cancel S1");
        game_do(&game, "switch W1 loop");
        game_do(&game, "switch W2 loop");
        game_free(&game);
    }
    assert_true(done > 40 * 20);
}

// No track of the route lies before such a signal, so the route does not pass it.
TEST(a_route_from_a_signal_at_the_very_end_of_a_track_can_be_replaced_and_cancelled) {
    Game game = game_open("railhead: 1\n"
                          "tracks:\n"
                          "  - {id: west, points: [[0, 0], [500, 0]]}\n"
                          "  - {id: east, points: [[500, 0], [1500, 0]]}\n"
                          "  - {id: siding, points: [[500, 0], [560, 6], [1500, 6]]}\n"
                          "signals:\n"
                          "  - {id: A, track: west, at_m: 500}\n"
                          "  - {id: B, track: east, at_m: 800}\n"
                          "  - {id: C, track: siding, at_m: 800}\n");
    SetRoute route = {0};
    game_do(&game, "route A B");
    game_do(&game, "route A C");
    assert_true(railway_hand_route(sim_railway(game.sim), 0, &route));
    game_do(&game, "cancel A");
    assert_false(railway_hand_route(sim_railway(game.sim), 0, &route));
    ARRAY_FREE(&route.legs);
    game_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_route_from_a_signal_at_the_very_end_of_a_track_can_be_replaced_and_cancelled),
        cmocka_unit_test(a_switch_never_moves_under_a_train),
        cmocka_unit_test(a_route_locks_its_switches_until_the_tail_has_passed),
        cmocka_unit_test(protection_stops_a_player_at_a_red_signal_and_at_the_buffers),
        cmocka_unit_test(without_protection_a_player_can_pass_a_red_signal),
        cmocka_unit_test(a_dispatcher_sets_a_route_and_cannot_snatch_it_back),
        cmocka_unit_test(a_path_that_is_cut_at_a_switch_keeps_neither_branch),
        cmocka_unit_test(a_held_train_stops_and_goes_on),
        cmocka_unit_test(shunting_draws_up_to_wagons_and_couples),
        cmocka_unit_test(a_shunter_that_leans_on_braked_wagons_is_told_so),
        cmocka_unit_test(a_player_takes_an_ai_train_and_hands_it_back),
        cmocka_unit_test(goto_sets_routes_for_a_player_who_then_leaves),
        cmocka_unit_test(a_turntable_turns_a_locomotive),
        cmocka_unit_test(locks_keep_live_owners_when_trains_change_in_mid_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
