// The simulation's own state: its save, its inputs and its sky.
#include "support/check.h"
#include "support/game.h"

static Game two_trains(void) {
    return game_open("railhead: 1\nprotection: false\nsignals: []\n"
                     "tracks: [{id: a, points: [[0, 0], [3000, 0]]}]\n"
                     "trains: [{id: T1, consist: [diesel, van], track: a, at_m: 100},\n"
                     "         {id: T2, consist: [van], track: a, at_m: 400}]\n");
}

TEST(the_time_of_day_runs_with_the_world_and_past_midnight) {
    Game game = two_trains();
    game_run(&game, 7);
    game_do(&game, "time 23:59");
    game_run(&game, 121);
    game_do(&game, "sky");
    assert_string_equal(game_text(&game, "sky.time"), "00:01");
    game_do(&game, "time 6:05");
    assert_string_equal(game_text(&game, "sky.time"), "06:05");
    game_refuse(&game, "time 12:60", "bad_argument", "time of day");
    game_refuse(&game, "time noon", "bad_argument", "time of day");
    game_close(&game);
}

TEST(a_word_replaces_the_weather_and_an_amount_adjusts_it) {
    Game game = two_trains();
    game_do(&game, "weather rain");
    assert_true(game_number(&game, "sky.rain") > 0);
    game_do(&game, "weather clear");
    game_do(&game, "weather fog 0.25 cloud 0.5");
    assert_near(game_number(&game, "sky.rain"), 0, 0);
    assert_near(game_number(&game, "sky.fog"), 0.25, 0);
    assert_near(game_number(&game, "sky.cloud"), 0.5, 0);
    game_refuse(&game, "weather storm 0.5", "bad_argument", "must follow");
    assert_near(sim_sky(game.sim)->rain, 0, 0);
    game_close(&game);
}

TEST(a_loaded_simulation_goes_on_as_one_that_never_stopped) {
    Game game = two_trains();
    Game twin = two_trains();
    const char *const lines[] = {"take T1", "time 04:30", "speed 50", "weather mist"};
    for (uint32_t i = 0; i < 60; i++) {
        game_try(&game, lines[i % COUNT_OF(lines)]);
        game_try(&twin, lines[i % COUNT_OF(lines)]);
        game_run(&game, 0.95);
        game_run(&twin, 0.95);
        game_reload(&game);
        assert_int_equal(sim_hash(game.sim), sim_hash(twin.sim));
    }
    assert_int_equal(game.counts[EVENT_COLLISION], 1);
    assert_string_equal(json_string_value(json_object_get(game.last_event, "driver")), "ada");
    assert_true(json_is_null(json_object_get(game.last_event, "other_driver")));
    game_free(&game);
    game_free(&twin);
}

TEST(only_a_player_who_has_left_a_trace_is_heard_of) {
    Game game = two_trains();
    const SimInput look = {.kind = SIM_INPUT_LOOK, .actor = {7}, .place = {100, 0}};
    const SimInput gone = {.kind = SIM_INPUT_GONE, .actor = {7}};
    assert_false(sim_needs(game.sim, &look));
    assert_false(sim_needs(game.sim, &gone));
    sim_feed(game.sim, &(SimInput){.kind = SIM_INPUT_SIMPLIFY, .on = true});
    sim_feed(game.sim, &look);
    assert_false(sim_needs(game.sim, &look));
    game_run(&game, 1);
    assert_true(bubbles_reach(&sim_fleet(game.sim)->bubbles, look.place, 0));
    game_do(&game, "take T1");
    sim_feed(game.sim, &(SimInput){.kind = SIM_INPUT_RESTART});
    assert_null(sim_driver_name(game.sim, game_train(&game, "T1")->id));
    game_run(&game, 1);
    assert_false(bubbles_reach(&sim_fleet(game.sim)->bubbles, look.place, 0));
    game_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_time_of_day_runs_with_the_world_and_past_midnight),
        cmocka_unit_test(a_word_replaces_the_weather_and_an_amount_adjusts_it),
        cmocka_unit_test(a_loaded_simulation_goes_on_as_one_that_never_stopped),
        cmocka_unit_test(only_a_player_who_has_left_a_trace_is_heard_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
