// Tracks that meet with no junction. The referee fails a test in which vehicles overlap there.
#include "support/check.h"
#include "support/game.h"
#include "support/worlds.h"

#include <sys/resource.h>

#define RAKE "[diesel, {stock: van, count: 5}]"

// Two lines of 2 km that cross at their middles.
static Game crossing(double angle_deg, const char *rest) {
    const Vec2 end = vec2_scale(vec2_at_angle(angle_deg * RAD_PER_DEG), 1000);
    return game_open("railhead: 1\nkeep_clear: true\n"
                     "tracks:\n"
                     "  - {id: one, points: [[-1000, 0], [1000, 0]]}\n"
                     "  - {id: two, points: [[%.3f, %.3f], [%.3f, %.3f]]}\n"
                     "stations:\n"
                     "  - {id: A, platforms: [{track: one, from_m: 1700, to_m: 1900}]}\n"
                     "  - {id: B, platforms: [{track: two, from_m: 1700, to_m: 1900}]}\n%s",
                     -end.x, -end.y, end.x, end.y, rest);
}

TEST(trains_take_turns_at_a_crossing_of_any_angle) {
    for (uint32_t angle_deg = 15; angle_deg < 180; angle_deg += 15) {
        Game game = crossing(angle_deg, "trains:\n"
                                        "  - {id: T1, consist: " RAKE
                                        ", track: one, at_m: 500, service: {stops: [A]}}\n"
                                        "  - {id: T2, consist: " RAKE
                                        ", track: two, at_m: 500, service: {stops: [B]}}\n");
        game_run_until_arrivals(&game, 2, 300);
        game_close(&game);
    }
}

#define PARKED                                 \
    "trains:\n  - {id: parked, consist: " RAKE \
    ", track: one, at_m: 1050}\n  - {id: T1, consist: [diesel], track: two, at_m: 700}\n"

TEST(standing_wagons_block_a_crossing) {
    Game game = crossing(80, PARKED);
    game_refuse(&game, "spawn two 1005 tram", "track_occupied", "parked");
    game_do(&game, "take T1");
    game_do(&game, "shunt on");
    game_do(&game, "speed 60");
    game_run(&game, 120);
    assert_in_range(-game_front(&game, "T1").y, 2, 12);
    game_close(&game);
}

TEST(bodies_that_meet_there_collide_and_are_rerailed_clear) {
    Game game = crossing(80, "protection: false\n" PARKED);
    referee_spare_wrecks(game.referee);
    game_do(&game, "take T1");
    game_do(&game, "speed 60");
    game_run(&game, 60);
    assert_int_equal(game.counts[EVENT_COLLISION], 1);
    assert_string_equal(json_string_value(json_object_get(game.last_event, "cause")), "sideways");
    game_do(&game, "rerail T1");
    game_do(&game, "rerail parked");
    game_run(&game, 5);
    assert_true(game_front(&game, "T1").y < -PASSING_M);
    game_free(&game);
}

// The wreck is foul of the turnout, and to draw it back would put it into the side of another.
TEST(a_wreck_is_not_rerailed_into_another_train) {
    Game game =
        game_open("railhead: 1\nkeep_clear: true\nprotection: false\n"
                  "tracks:\n"
                  "  - {id: main, points: [[0, 0], [1000, 0]]}\n"
                  "  - {id: side, points: [[0, 10], [900, 10], [1000, 0]]}\n"
                  "  - {id: on, points: [[1000, 0], [2000, 0]]}\n"
                  "  - {id: across, points: [[940, -300], [940, 300]]}\n"
                  "trains:\n"
                  "  - {id: T1, consist: [van, van, van], track: on, at_m: 10}\n"
                  "  - {id: T2, consist: [diesel], track: side, at_m: 800, speed_kmh: 40}\n");
    referee_spare_wrecks(game.referee);
    game_run(&game, 30);
    assert_int_equal(game.counts[EVENT_COLLISION], 1);
    game_do(&game, "spawn across 330 tank*4");
    game_do(&game, "rerail T2");
    game_run(&game, 5);
    assert_false(game_train(&game, "T2")->wrecked);
    game_free(&game);
}

// One track that loops back over itself, with the trains timed to meet where it does.
TEST(trains_take_turns_where_a_track_crosses_itself) {
    for (uint32_t at_m = 100; at_m <= 500; at_m += 50) {
        Game game = game_open(
            "railhead: 1\nkeep_clear: true\nsignals: []\n"
            "tracks: [{id: loop, one_way: true, points: [[-1000, 0], [200, 0], [300, 40], [340, "
            "140], [300, 240], [170, 280],\n"
            "                                            [40, 240], [0, 140], [0, -2000]]}]\n"
            "stations: [{id: A, platforms: [{track: loop, from_m: 3000, to_m: 3800}]}]\n"
            "trains:\n"
            "  - {id: T1, consist: [diesel, {stock: van, count: 12}], track: loop, at_m: 1400, "
            "service: {stops: [A]}}\n"
            "  - {id: T2, consist: " RAKE ", track: loop, at_m: %u, service: {stops: [A]}}\n",
            200 + at_m);
        assert_int_equal(game.world->pinches.count, 1);
        game_run_until_arrivals(&game, 2, 900);
        game_close(&game);
    }
}

// On a curve of 25 m a coach swings 19²/8R = 1.8 m inward, and a tram's ends 0.85 m outward.
TEST(long_stock_is_kept_off_the_curves_of_a_tramway) {
    Game game = game_open(
        "railhead: 1\nkeep_clear: true\n"
        "pieces:\n"
        "  - {id: street, kind: straight, length_m: 300, use: tram}\n"
        "  - {id: corner, kind: arc, turn: left, radius_m: 25, angle_deg: 90, use: tram}\n"
        "  - {id: on, kind: straight, length_m: 300, use: tram}\n"
        "trains: [{id: T1, consist: [tram, coach], track: street, at_m: 100}]\n");
    game_refuse(&game, "spawn corner 35 coach", "no_room", "too long for the curves of corner");
    game_do(&game, "take T1");
    game_do(&game, "speed 30");
    game_run(&game, 120);
    game_do(&game, "why T1");
    assert_contains(game_text(&game, "why"), "too long for the curves of corner");
    game_do(&game, "uncouple T1 1");
    game_run(&game, 120);
    assert_true(game_front(&game, "T1").y > 200);
    game_close(&game);
}

static int64_t peak_memory_kb(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

// Cut into even lengths, these 200,000 km would take well over a gigabyte.
TEST(long_tracks_take_no_memory_by_the_kilometre) {
    const int64_t before_kb = peak_memory_kb();
    World *world = world_from_text("railhead: 1\nkeep_clear: true\nsignals: []\ntracks:\n"
                                   "- {id: a, points: [[-19e6, 0], [19e6, 0]]}\n"
                                   "- {id: beside, points: [[-19e6, 4], [19e6, 4]]}\n"
                                   "- {id: across, points: [[7e6, -19e6], [7e6, 19e6]]}\n"
                                   "- {id: slant, points: [[-12e6, -16e6], [12e6, 16e6]]}\n"
                                   "- {id: above, points: [[-12e6, 16e6, 7], [12e6, -16e6, 7]]}\n"
                                   "- {id: close, points: [[-5e6, -2], [-4999000, -2]]}\n",
                                   NULL);
    assert_true(peak_memory_kb() - before_kb < 100000);
    // The tracks of each pinch, and its middle on the first. The slant is 3 across to 4 up.
    static const double expected[][3] = {{1, 6, 14000500}, {1, 4, 19e6}, {1, 3, 26e6},
                                         {2, 4, 19e6 + 3}, {2, 3, 26e6}, {3, 4, 19e6 + 28e6 / 3}};
    assert_int_equal(world->pinches.count, COUNT_OF(expected));
    for (uint32_t i = 0; i < COUNT_OF(expected); i++) {
        const PinchSide *sides = world->pinches.items[i].sides;
        assert_true(sides[0].run.n == expected[i][0] && sides[1].run.n == expected[i][1]);
        assert_near((sides[0].from_m + sides[0].to_m) / 2, expected[i][2], 1);
    }
    world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_stock_is_kept_off_the_curves_of_a_tramway),
        cmocka_unit_test(long_tracks_take_no_memory_by_the_kilometre),
        cmocka_unit_test(trains_take_turns_at_a_crossing_of_any_angle),
        cmocka_unit_test(standing_wagons_block_a_crossing),
        cmocka_unit_test(bodies_that_meet_there_collide_and_are_rerailed_clear),
        cmocka_unit_test(a_wreck_is_not_rerailed_into_another_train),
        cmocka_unit_test(trains_take_turns_where_a_track_crosses_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
