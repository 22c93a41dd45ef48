// People aboard: staying put, and the links from one vehicle to another.
#include "support/check.h"
#include "support/people.h"

static const Walker *ada(const Game *game) {
    return &person_of(game->sim, "ada")->walker;
}

static void assert_stands_at(const Game *game, uint32_t vehicle, double ahead_m, double left_m) {
    const Vec3 at = person_against(game->sim, "ada", vehicle);
    assert_int_equal(ada(game)->on, vehicle);
    assert_near(at.x, ahead_m, 0.001);
    assert_near(at.y, left_m, 0.001);
}

static void step_off_centre(Game *game) {
    game_do(game, "walk 2 1");
    game_run(game, 1);
    game_do(game, "walk 0 0");
}

TEST(a_rider_stays_put_through_curves_slack_reversal_coupling_and_a_restart) {
    Game game = game_open(
        "railhead: 1\nprotection: false\nsignals: []\n"
        "tracks: [{id: a, points: [[0, 0], [300, 0], [400, 20, 1], [480, 80, 3], [520, 300, 3]]}]\n"
        "trains: [{id: T1, consist: [diesel, van, van], track: a, at_m: 250},\n"
        "         {id: T2, consist: [diesel], track: a, at_m: 150, facing: backward}]\n");
    game_do(&game, "board T1 3");
    step_off_centre(&game);
    game_do(&game, "take T1");
    const char *const orders[] = {"speed 40", "emergency", "speed -30", "speed -3"};
    for (uint32_t i = 0; i < 4 * 24; i++) {
        game_do(&game, orders[i / 24]);
        game_run(&game, 1);
        assert_stands_at(&game, 3, 2, -1);
    }
    // Coupling to a train that faces the other way counts her own from its other end.
    while (!game_try(&game, "couple T2 T1")) {
        game_run(&game, 0.5);
        assert_true(sim_time_s(game.sim) < 600);
    }
    assert_stands_at(&game, 3, -2, 1);
    game_reload(&game);
    sim_feed(game.sim, &(SimInput){.kind = SIM_INPUT_RESTART});
    game_run(&game, 60);
    assert_stands_at(&game, 3, -2, 1);
    game_do(&game, "walk 1 0");
    game_run(&game, 1);
    assert_stands_at(&game, 3, -1, 1);
    game_close(&game);
}

TEST(a_rider_turns_with_a_turntable) {
    Game game =
        game_open("railhead: 1\n"
                  "tracks: [{id: road, points: [[0, 0], [200, 0]]},\n"
                  "         {id: table, points: [[200, 0], [226, 0]], structure: turntable}]\n"
                  "trains: [{id: T1, consist: [shunter], track: table, at_m: 18}]\n");
    game_do(&game, "board T1 1");
    step_off_centre(&game); // as far as the edge of its bonnet
    game_do(&game, "switch table road");
    for (uint32_t i = 0; i < 32; i++) {
        game_run(&game, 1);
        assert_stands_at(&game, 1, 2, -0.6);
    }
    assert_near(person_of(game.sim, "ada")->feet.y, 0.6, 0.001);
    game_close(&game);
}

static Game side_by_side(const char *physics, double spacing_m, double other_kmh) {
    Game game = game_open(
        "railhead: 1\nphysics: %s\nprotection: false\nsignals: []\n"
        "tracks: [{id: a, points: [[0, 0], [9000, 0]]}, {id: b, points: [[0, %f], [9000, %f]]}]\n"
        "trains: [{id: T1, consist: [diesel, {stock: van, count: 9}], track: a, at_m: 500, "
        "speed_kmh: 54},\n"
        "         {id: T2, consist: [diesel, {stock: open_wagon, count: 19}], track: b, at_m: 520, "
        "speed_kmh: %f}]\n"
        "stock: [{id: open_wagon, body: open_wagon, length_m: 12, mass_t: 30}]\n",
        physics, -spacing_m, -spacing_m, other_kmh);
    game_do(&game, "take T1");
    game_do(&game, "speed 54");
    return game;
}

TEST(a_rider_walks_the_length_of_a_train_and_does_not_fall_off_its_end) {
    Game game = side_by_side("realistic", 4.5, 54);
    game_do(&game, "board T1 10");
    game_do(&game, "walk 5 0");
    game_run(&game, 20);
    assert_int_equal(ada(&game)->on, 4); // 100 m is 6.4 vans
    game_do(&game, "walk 4 -3");
    game_run(&game, 30);
    assert_stands_at(&game, 1, 21.0 / 2 - 0.4, DECK_HALF_WIDTH_M);
    game_refuse(&game, "alight", "too_fast", "54 km/h");
    game_close(&game);
}

// Says whether she got across.
static bool jump_after_uncoupling(double wait_s) {
    Game game = side_by_side("arcade", 4.5, 54);
    game_do(&game, "board T1 6");
    game_do(&game, "walk 4 0");
    game_run(&game, 1.8);
    game_do(&game, "walk 0 0");
    game_do(&game, "work coupling");
    assert_int_equal(game_train(&game, "T1")->count, 5);
    game_run(&game, wait_s);
    game_do(&game, "walk 3 0");
    game_do(&game, "jump");
    game_run(&game, 1.5);
    assert_near(game_speed_mps(&game, "T1"), 15, 0.01);
    const bool across = ada(&game)->on == 5;
    assert_true(across || (ada(&game)->on == 0 && fabs(ada(&game)->at.y) >= 2.5));
    game_close(&game);
    return across;
}

TEST(the_gap_can_be_jumped_for_three_seconds_after_an_uncoupling) {
    for (uint32_t tenths = 0; tenths <= 30; tenths += 5) {
        assert_true(jump_after_uncoupling(tenths / 10.0));
    }
    assert_false(jump_after_uncoupling(30));
}

static bool jump_across(double spacing_m, double difference_mps, double wait_s) {
    Game game = side_by_side("realistic", spacing_m, 54 + difference_mps * KMH_PER_MPS);
    game_do(&game, "board T1 5");
    game_do(&game, "walk 0 3");
    game_run(&game, wait_s);
    game_do(&game, "jump");
    game_refuse(&game, "jump", "in_the_air", "");
    game_run(&game, 3);
    const Walker walker = *ada(&game);
    if (walker.on == 0) {
        assert_int_equal(walker.cause, PLACED_AFTER_FALL);
        assert_true(fabs(walker.at.y) >= 2.5 && fabs(walker.at.y + spacing_m) >= 2.5);
        assert_near(walker.at.z, FORMATION_M, 1e-9);
    }
    game_close(&game);
    return walker.on > 10;
}

TEST(a_jump_between_trains_lands_at_1_mps_of_difference_and_fails_at_10) {
    for (uint32_t i = 0; i < 24; i++) {
        const double spacing_m = 3.5 + 0.5 * (i % 4);
        const double wait_s = 0.4 + 0.37 * i / 2;
        const double sign = i % 3 == 0 ? -1 : 1;
        assert_true(jump_across(spacing_m, sign, wait_s));
        assert_false(jump_across(spacing_m, 10 * sign, wait_s));
    }
    assert_false(jump_across(12, 0, 1));
}

TEST(a_jump_on_the_spot_comes_down_there_when_gravity_says) {
    Game game = side_by_side("realistic", 4.5, 54);
    game_do(&game, "board T1 5");
    game_do(&game, "jump");
    const double start_s = sim_time_s(game.sim);
    while (ada(&game)->footing == FOOTING_AIR) {
        game_step(&game);
    }
    assert_near(sim_time_s(game.sim) - start_s, 2 * JUMP_MPS / GRAVITY_MPS2, TICK_S);
    assert_stands_at(&game, 5, 0, 0);
    game_close(&game);
}

TEST(riders_do_not_change_a_train_and_are_set_down_when_it_goes) {
    Game game = side_by_side("realistic", 4.5, 54);
    Game twin = side_by_side("realistic", 4.5, 54);
    game_do(&game, "board T2 5");
    game_do(&game, "walk 5 0");
    for (uint32_t i = 0; i < 10; i++) {
        game_do(&game, "jump");
        game_run(&game, 1.5);
        game_run(&twin, 1.5);
    }
    assert_true(game_train(&game, "T2")->travel_m == game_train(&twin, "T2")->travel_m);
    const double x = person_of(game.sim, "ada")->feet.x;
    game_do(&game, "remove T2");
    assert_int_equal(ada(&game)->on, 0);
    assert_near(ada(&game)->at.x, x, 0.001);
    game_close(&game);
    game_close(&twin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rider_stays_put_through_curves_slack_reversal_coupling_and_a_restart),
        cmocka_unit_test(a_rider_turns_with_a_turntable),
        cmocka_unit_test(a_rider_walks_the_length_of_a_train_and_does_not_fall_off_its_end),
        cmocka_unit_test(the_gap_can_be_jumped_for_three_seconds_after_an_uncoupling),
        cmocka_unit_test(a_jump_between_trains_lands_at_1_mps_of_difference_and_fails_at_10),
        cmocka_unit_test(a_jump_on_the_spot_comes_down_there_when_gravity_says),
        cmocka_unit_test(riders_do_not_change_a_train_and_are_set_down_when_it_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
