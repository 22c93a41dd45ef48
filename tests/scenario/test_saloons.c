// A player inside a vehicle. The unit stands from x = 77 to 100, and its platform is to the south.
#include "support/check.h"
#include "support/people.h"

#define DOOR_X_M (88.5 + 0.42 * 11.25)

static Game stand_on_platform(double x) {
    Game game = game_open("railhead: 1\n"
                          "tracks: [{id: a, points: [[0, 0], [500, 0], [900, 200], [900, 2000]]}]\n"
                          "stations: [{id: A, platforms: [{track: a, from_m: 20, to_m: 120}]}]\n"
                          "trains: [{id: T1, consist: [multiple_unit], track: a, at_m: 100}]\n");
    char *line = text_format("appear %f -3", x);
    game_do(&game, "take T1");
    game_do(&game, line);
    free(line);
    return game;
}

static const Person *ada(const Game *game) {
    return person_of(game->sim, "ada");
}

static void walk(Game *game, const char *line, double seconds) {
    game_do(game, line);
    game_run(game, seconds);
    game_do(game, "walk 0 0");
}

// She ends on the centre line.
static Game step_aboard(void) {
    Game game = stand_on_platform(DOOR_X_M);
    game_do(&game, "doors open");
    walk(&game, "walk 1 0", 3);
    assert_int_equal(ada(&game)->walker.footing, FOOTING_INSIDE);
    return game;
}

TEST(the_way_in_is_an_open_door_and_nothing_else) {
    for (uint32_t i = 0; i < 2; i++) {
        Game game = stand_on_platform(i == 0 ? DOOR_X_M : DOOR_X_M - 2);
        game_do(&game, i == 0 ? "doors close" : "doors open");
        walk(&game, "walk 1 0", 3);
        assert_int_equal(ada(&game)->walker.on, 0);
        assert_true(ada(&game)->feet.y < -1.6);
        game_close(&game);
    }
}

TEST(she_rides_on_the_floor_through_a_curve_and_a_save) {
    Game game = step_aboard();
    game_do(&game, "doors close");
    game_do(&game, "speed 60");
    for (uint32_t i = 0; i < 60; i++) {
        game_do(&game, "jump");
        game_run(&game, 1);
        game_reload(&game);
        const Vec3 at = person_against(game.sim, "ada", 1);
        assert_near(at.x, DOOR_X_M - 88.5, 0.002);
        assert_near(at.y, 0, 0.02);
        assert_near(at.z, 1, 0.002);
    }
    assert_true(ada(&game)->feet.y > 50);
    game_close(&game);
}

TEST(walls_and_seats_keep_her_in_and_an_open_door_lets_her_out) {
    Game game = step_aboard();
    game_do(&game, "doors close");
    Random random = {1};
    double rearmost_m = 0;
    for (uint32_t i = 0; i < 600; i++) {
        const double forward_mps = random_between(&random, -5, 5);
        char *line = text_format("walk %f %f", forward_mps, random_between(&random, -5, 5));
        walk(&game, line, 0.6);
        free(line);
        const Vec3 at = person_against(game.sim, "ada", 1);
        const bool is_by_door = fabs(fabs(at.x) - (DOOR_X_M - 88.5)) <= 0.71;
        assert_true(fabs(at.x) < 10 && fabs(at.y) < (is_by_door ? 1.36 : 0.4));
        rearmost_m = fmin(rearmost_m, at.x);
    }
    assert_true(rearmost_m < -6);
    game_close(&game);

    game = step_aboard();
    walk(&game, "walk 0 -1", 3);
    assert_int_equal(ada(&game)->walker.footing, FOOTING_INSIDE);
    walk(&game, "walk 0 1", 3.5);
    assert_int_equal(ada(&game)->walker.footing, FOOTING_PLATFORM);
    game_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_way_in_is_an_open_door_and_nothing_else),
        cmocka_unit_test(she_rides_on_the_floor_through_a_curve_and_a_save),
        cmocka_unit_test(walls_and_seats_keep_her_in_and_an_open_door_lets_her_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
