// Trains that have been left in line on a crossover, where each is foul of the junctions at both
// its ends.
#include "support/check.h"
#include "support/traffic.h"

// A one-way ring, with a crossover in three pieces. A train can leave that by either end, and never
// come back to it.
static Game crossover_with(const char *first, const char *first_stops, const char *second,
                           const char *second_stops) {
    return game_open(
        "railhead: 1\n"
        "tracks:\n"
        "  - {id: up, one_way: true, points: [[0, -400], [800, 0], [1074, 0]]}\n"
        "  - {id: east, one_way: true, points: [[1074, 0], [2500, 0]]}\n"
        "  - {id: down, one_way: true, points: [[2500, 400], [1300, 4.5], [1000, 4.5]]}\n"
        "  - {id: west, one_way: true, points: [[1000, 4.5], [0, 4.5]]}\n"
        "  - {id: x1, points: [[1000, 4.5], [1010, 4.3], [1030, 2.9]]}\n"
        "  - {id: x2, points: [[1030, 2.9], [1044, 1.6]]}\n"
        "  - {id: x3, points: [[1044, 1.6], [1064, 0.2], [1074, 0]]}\n"
        "pieces:\n"
        "  - {kind: connector, from: east.end, to: down.start, radius_m: 150, one_way: true}\n"
        "  - {kind: connector, from: west.end, to: up.start, radius_m: 150, one_way: true}\n"
        "stations:\n"
        "  - {id: E, platforms: [{track: east, from_m: 600, to_m: 800}]}\n"
        "  - {id: W, platforms: [{track: west, from_m: 500, to_m: 700}]}\n"
        "trains:\n"
        "  - {id: T1, %s, service: {stops: [%s], repeat: true}}\n"
        "  - {id: T2, %s, service: {stops: [%s], repeat: true}}\n",
        first, first_stops, second, second_stops);
}

// T1 stands west of T2. They face either way, and the joints fall under, between and beyond them.
static void check_both_get_out(const char *first_stops, const char *second_stops, double limit_s) {
    static const char *const westerly[] = {
        "consist: [shunter], track: x1, at_m: 29",
        "consist: [shunter], track: x1, at_m: 20, facing: backward",
        "consist: [shunter], track: x2, at_m: 2",
        "consist: [diesel, van], track: x1, at_m: 12",
    };
    static const char *const easterly[] = {
        "consist: [shunter], track: x2, at_m: 4, facing: backward",
        "consist: [shunter], track: x3, at_m: 1",
        "consist: [shunter], track: x3, at_m: 2, facing: backward",
    };
    for (uint32_t i = 0; i < COUNT_OF(westerly) * COUNT_OF(easterly); i++) {
        Game game = crossover_with(westerly[i % COUNT_OF(westerly)], first_stops,
                                   easterly[i / COUNT_OF(westerly)], second_stops);
        game_run(&game, limit_s);
        assert_true(traffic_all_arrived_since(&game, 0));
        assert_int_equal(game.counts[EVENT_DEADLOCK], 0);
        game_close(&game);
    }
}

TEST(each_leaves_by_its_own_end) {
    check_both_get_out("W, E", "E, W", 200);
}

TEST(one_follows_the_other) {
    check_both_get_out("W, E", "W, E", 400);
    check_both_get_out("E, W", "E, W", 400);
}

TEST(one_goes_the_long_way_when_each_is_bound_for_the_end_of_the_other) {
    check_both_get_out("E, W", "W, E", 600);
}

// T1 is over the points behind T2, whose fouling zone goes on past the next joint.
TEST(a_train_draws_out_of_a_zone_that_a_joint_divides) {
    Game game = crossover_with("consist: [diesel, van], track: x1, at_m: 12", "E, W",
                               "consist: [shunter], track: x1, at_m: 25", "E, W");
    game_run_until_arrivals(&game, 2, 400);
    game_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_leaves_by_its_own_end),
        cmocka_unit_test(one_follows_the_other),
        cmocka_unit_test(one_goes_the_long_way_when_each_is_bound_for_the_end_of_the_other),
        cmocka_unit_test(a_train_draws_out_of_a_zone_that_a_joint_divides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
