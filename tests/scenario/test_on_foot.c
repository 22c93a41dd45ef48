// People on the ground: where they can go, and the work that they can do there.
#include "support/check.h"
#include "support/people.h"

static const Actor admin = {{1}, "ada", ROLE_ADMIN};
static const Actor bob = {{2}, "bob", ROLE_DRIVER};

// T1 stands at the platform, from x = 248 to 300. Bob gives the commands.
static Game station(void) {
    Game game = game_open(
        "railhead: 1\nprotection: false\nsignals: []\nground: flat\n"
        "tracks: [{id: west, points: [[0, 0], [1000, 0]]}, {id: main, points: [[1000, 0], [2000, "
        "0]]},\n"
        "         {id: branch, points: [[1000, 0], [1100, 8], [1500, 8]]},\n"
        "         {id: high, points: [[600, -200, 7], [600, 200, 7]], structure: bridge}]\n"
        "junctions: [{id: W1, at: [1000, 0]}]\n"
        "stations: [{id: A, platforms: [{track: west, from_m: 200, to_m: 400}]}]\n"
        "trains: [{id: T1, consist: [diesel, van, van], track: west, at_m: 300}]\n");
    game.actor = bob;
    return game;
}

static const Person *figure(const Game *game) {
    return person_of(game->sim, "bob");
}

static void walk_for(Game *game, const char *line, double seconds) {
    game_do(game, line);
    game_run(game, seconds);
    game_do(game, "walk 0 0");
}

TEST(a_walker_goes_north_and_east_and_stands_on_what_is_there) {
    Game game = station();
    game_do(&game, "appear A");
    assert_int_equal(figure(&game)->walker.footing, FOOTING_PLATFORM);
    assert_near(figure(&game)->feet.z, 0.76, 1e-9);
    game_refuse(&game, "appear 0 0", "already_on_foot", "vanish");
    const Vec3 start = figure(&game)->feet;
    walk_for(&game, "walk -3 4", 5);
    assert_near(figure(&game)->feet.x, start.x + 20, 1e-6);
    assert_near(figure(&game)->feet.y, start.y - 15, 1e-6);
    assert_near(figure(&game)->feet.z, FORMATION_M, 1e-9);
    game_do(&game, "vanish");
    game_do(&game, "appear 590 3");
    walk_for(&game, "walk 0 2", 5); // under the bridge
    assert_near(figure(&game)->feet.z, FORMATION_M, 1e-9);
    game_do(&game, "vanish");
    game_refuse(&game, "jump", "not_on_foot", "appear");
    game_refuse(&game, "appear 0 90000", "too_far", "no track");
    game_close(&game);
}

static void assert_outside_train(Vec3 feet) {
    assert_true(fabs(feet.y) >= VEHICLE_WIDTH_M / 2 || feet.x > 300 || feet.x < 247.9);
}

TEST(no_commands_take_a_walker_over_the_limit_or_through_a_wagon) {
    Game game = station();
    Random random = {9};
    game_do(&game, "appear 270 -3");
    uint32_t touches = 0;
    for (uint32_t tick = 0; tick < 600 * TICK_HZ; tick++) {
        const Vec3 before = figure(&game)->feet;
        // They mostly make for the train, as fast as they dare to ask.
        for (uint32_t burst = tick % 20 == 0 ? 3 : 0; burst > 0; burst--) {
            char *line =
                text_format("walk %f %f", (random_below(&random, 9) - 4.0 - before.y) * 1000,
                            (random_below(&random, 121) + 214.0 - before.x) * 100);
            game_try(&game, random_below(&random, 12) == 0 ? "jump" : line);
            free(line);
        }
        game_step(&game);
        const Vec3 feet = figure(&game)->feet;
        assert_true(vec2_distance(vec3_plan(before), vec3_plan(feet)) <=
                    WALK_MAX_MPS * TICK_S + 1e-4);
        assert_outside_train(feet);
        touches += fabs(feet.y) < 1.7;
    }
    assert_true(touches > 1000);
    game_close(&game);
}

TEST(a_walker_slides_along_a_train_and_round_its_end) {
    Game game = station();
    game_do(&game, "appear 255 -3");
    walk_for(&game, "walk 2 2", 20);
    assert_near(figure(&game)->feet.x, 295, 0.2);
    assert_near(figure(&game)->feet.y, -BODY_HALF_WIDTH_M, 0.001);
    walk_for(&game, "walk 2 2", 6);
    assert_true(figure(&game)->feet.y > 3);
    game_close(&game);
}

TEST(one_who_is_hit_is_put_beside_the_track) {
    Game game = station();
    game_do(&game, "appear 900 3");
    walk_for(&game, "walk -1 0", 2.5);
    assert_int_equal(figure(&game)->walker.footing, FOOTING_TRACK);
    game_do(&game, "take T1");
    game_do(&game, "speed 80");
    while (game_front(&game, "T1").x < 1000) {
        assert_true(game_front(&game, "T1").x < 900 || fabs(figure(&game)->feet.y) >= 2.5);
        game_step(&game);
    }
    assert_int_equal(figure(&game)->walker.cause, PLACED_AFTER_BLOW);
    assert_near(figure(&game)->feet.x, 900, 0.01);
    game_close(&game);
}

TEST(only_a_near_and_slow_vehicle_can_be_climbed) {
    Game game = station();
    game_refuse(&game, "board T1 1", "too_far", "within 3 m");
    game_do(&game, "take T1");
    game_do(&game, "alight");
    assert_int_equal(figure(&game)->walker.footing, FOOTING_PLATFORM);
    game_refuse(&game, "board T1 3", "too_far", "vehicle 3");
    game_refuse(&game, "board T1 4", "no_such_vehicle", "only 3");
    game_do(&game, "climb");
    game_run(&game, 2);
    assert_near(figure(&game)->feet.z, 3.9, 1e-6);
    assert_near(fabs(figure(&game)->feet.y), DECK_HALF_WIDTH_M, 1e-6);
    game_do(&game, "speed 10");
    game_run(&game, 20);
    game_do(&game, "climb");
    assert_int_equal(figure(&game)->walker.on, 0);
    game_do(&game, "board T1 1");

    game_do(&game, "vanish");
    game_do(&game, "appear 700 2.5");
    game_do(&game, "speed 40");
    while (game_front(&game, "T1").x < 710) {
        game_step(&game);
    }
    game_refuse(&game, "climb", "too_fast", "km/h");
    game_refuse(&game, "board T1 1", "too_fast", "km/h");
    game_close(&game);
}

TEST(climbing_from_wagon_to_wagon_is_no_faster_than_walking) {
    Game game = station();
    game.actor = admin;
    game_do(&game, "spawn west 900 plank_wagon*40");
    game.actor = bob;
    game_do(&game, "appear 897 3");
    for (uint32_t tick = 0, number = 1; tick < 10 * TICK_HZ; tick++) {
        char *line = text_format("board T2 %u", number);
        number += game_try(&game, line);
        free(line);
        game_step(&game);
    }
    const double gone_m = 897 - figure(&game)->feet.x;
    assert_true(gone_m > 30 && gone_m < (10 + 4.5) * WALK_MAX_MPS);
    game_close(&game);
}

TEST(a_driver_lets_others_crew_until_leaving) {
    Game game = station();
    game.actor = admin;
    game_do(&game, "take T1");
    game.actor = bob;
    game_do(&game, "appear 263.5 2.5");
    game_refuse(&game, "work coupling", "train_in_use", "ada");
    game_refuse(&game, "crew bob on", "not_driving", "");
    game.actor = admin;
    game_do(&game, "crew Bob on");
    game_reload(&game);

    game.actor = bob;
    game_do(&game, "work coupling");
    assert_int_equal(game_train(&game, "T1")->count, 2);
    walk_for(&game, "walk 0 -1", 1);
    game_do(&game, "work coupling");
    assert_int_equal(game_train(&game, "T1")->count, 3);
    walk_for(&game, "walk 0 -1", 6);
    game_refuse(&game, "work coupling", "too_far", "end of the vehicle");
    game_do(&game, "work handbrake");
    const bool *handbrakes =
        sim_fleet(game.sim)->vehicles.handbrake + game_train(&game, "T1")->first;
    assert_true(!handbrakes[1] && handbrakes[2]);
    game_do(&game, "handbrake T1 off");
    game_refuse(&game, "speed 10", "not_driving", "");

    game.actor = admin;
    game_do(&game, "leave");
    game_do(&game, "take T1");
    game.actor = bob;
    game_refuse(&game, "uncouple T1 1", "train_in_use", "ada");
    game_close(&game);
}

TEST(a_switch_is_thrown_from_beside_it) {
    Game game = station();
    game_do(&game, "appear 980 3");
    game_refuse(&game, "work switch", "too_far", "no switch");
    walk_for(&game, "walk 0 4", 4);
    game_do(&game, "work switch");
    assert_string_equal(game_text(&game, "track"), "branch");
    game_do(&game, "work switch");
    assert_string_equal(game_text(&game, "track"), "main");
    game_close(&game);
}

TEST(a_figure_stops_when_its_player_is_away_and_goes_when_they_have_gone) {
    Game game = station();
    game_do(&game, "walk 0 1");
    sim_feed(game.sim, &(SimInput){.kind = SIM_INPUT_AWAY, .actor = bob.id});
    const double x = figure(&game)->feet.x;
    game_run(&game, 1);
    assert_near(figure(&game)->feet.x, x, 0);
    game.actor = admin;
    game_do(&game, "appear");

    sim_feed(game.sim, &(SimInput){.kind = SIM_INPUT_RESTART});
    sim_feed(game.sim, &(SimInput){.kind = SIM_INPUT_JOINED, .actor = {5}, .name = "bob"});
    game_run(&game, 601);
    assert_int_equal(sim_people(game.sim)->count, 1);
    assert_near(figure(&game)->feet.x, x, 0);
    sim_feed(game.sim, &(SimInput){.kind = SIM_INPUT_GONE, .actor = {5}});
    assert_int_equal(sim_people(game.sim)->count, 0);
    game_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_goes_north_and_east_and_stands_on_what_is_there),
        cmocka_unit_test(no_commands_take_a_walker_over_the_limit_or_through_a_wagon),
        cmocka_unit_test(a_walker_slides_along_a_train_and_round_its_end),
        cmocka_unit_test(one_who_is_hit_is_put_beside_the_track),
        cmocka_unit_test(only_a_near_and_slow_vehicle_can_be_climbed),
        cmocka_unit_test(climbing_from_wagon_to_wagon_is_no_faster_than_walking),
        cmocka_unit_test(a_driver_lets_others_crew_until_leaving),
        cmocka_unit_test(a_switch_is_thrown_from_beside_it),
        cmocka_unit_test(a_figure_stops_when_its_player_is_away_and_goes_when_they_have_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
