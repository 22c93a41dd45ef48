// Which platform a train takes, at a station with a main line and a slow loop.
#include "support/check.h"
#include "support/game.h"

#define TWELVE "[electric, {stock: coach, count: 12}]"

static Game station(uint32_t main_platform_m, const char *trains) {
    return game_open("railhead: 1\n"
                     "tracks:\n"
                     "  - {id: west, points: [[0, 0], [2500, 0]], one_way: true}\n"
                     "  - {id: main, points: [[2500, 0], [3400, 0]], one_way: true}\n"
                     "  - {id: loop, points: [[2500, 0], [2600, 6], [3300, 6], [3400, 0]], "
                     "speed_limit_kmh: 30, one_way: true}\n"
                     "  - {id: east, points: [[3400, 0], [6000, 0]], one_way: true}\n"
                     "stations:\n"
                     "  - {id: M, platforms: [{track: main, from_m: %u, to_m: 700}, {track: loop, "
                     "from_m: 300, to_m: 700}]}\n"
                     "  - {id: B, platforms: [{track: east, from_m: 2000, to_m: 2400}]}\n"
                     "trains:\n%s",
                     700 - main_platform_m, trains);
}

TEST(a_long_train_takes_the_platform_that_fits_it) {
    static const uint32_t lengths_m[] = {80, 160, 400};
    for (uint32_t i = 0; i < COUNT_OF(lengths_m); i++) {
        const uint32_t platform_m = lengths_m[i];
        Game game = station(platform_m, "  - {id: T1, consist: " TWELVE
                                        ", track: west, at_m: 400, service: {stops: [M, B]}}\n");
        game_run_until_arrivals(&game, 1, 400);
        assert_near(game_front(&game, "T1").y, platform_m < 336 ? 6 : 0, 0.01);
        game_close(&game);
    }
}

// T2 follows closely or far behind, and either calls or runs through.
TEST(a_train_does_not_queue_behind_one_that_will_stay_long) {
    for (uint32_t i = 0; i < 4; i++) {
        char *trains = text_format("  - {id: T1, consist: [multiple_unit], track: west, at_m: "
                                   "2200, service: {stops: [{station: M, depart_s: 1500}, B]}}\n"
                                   "  - {id: T2, consist: [multiple_unit], track: west, at_m: %u, "
                                   "service: {stops: [%s]}}\n",
                                   i % 2 == 0 ? 100 : 2000, i / 2 == 0 ? "M, B" : "B");
        Game game = station(400, trains);
        game_run(&game, 700);
        assert_near(game_front(&game, "T2").x, 5800, 5);
        assert_true(game_front(&game, "T1").x < 3400);
        game_close(&game);
        free(trains);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_train_takes_the_platform_that_fits_it),
        cmocka_unit_test(a_train_does_not_queue_behind_one_that_will_stay_long),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
