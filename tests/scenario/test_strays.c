// Vehicles that are parted from a service come back to it, and none leaves the world unannounced.
#include "support/check.h"
#include "support/game.h"

#define WHOLE_WITHIN_S 600

static Game built_in(void) {
    return game_of(load_world("default", NULL, NULL, &(Error){0}));
}

PRINTF_LIKE(2) static void order(Game *game, const char *format, ...) {
    char line[COMMAND_LINE_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    game_do(game, line);
}

static const char *last_text(const Game *game, const char *key) {
    return json_string_value(json_object_get(game->last_event, key));
}

static void assert_all_whole(const Game *game) {
    assert_int_equal(sim_fleet(game->sim)->train_count, game->world->trains.count);
    ARRAY_EACH (const TrainPlan, plan, &game->world->trains) {
        assert_int_equal(game_train(game, plan->name)->count, plan->consist.count);
    }
}

TEST(every_service_runs_whole_again_after_a_passer_by_has_parted_it) {
    for (uint32_t start_s = 3; start_s < 200; start_s += 65) {
        Game game = built_in();
        game.actor.role = ROLE_DRIVER;
        game_run(&game, start_s);
        uint32_t parted = 0;
        ARRAY_EACH (const TrainPlan, plan, &game.world->trains) {
            if (plan->service.stops.count > 0 && plan->consist.count > 1) {
                order(&game, "take %s", plan->name);
                order(&game, "uncouple %s 1", plan->name);
                game_do(&game, "leave");
                parted++;
            }
        }
        game_run(&game, 40);
        game_upgrade(&game);
        game_run(&game, WHOLE_WITHIN_S - 40);
        assert_true(parted >= 5);
        assert_int_equal(game.counts[EVENT_REJOINED], parted);
        assert_all_whole(&game);
        game_run_until_arrivals(&game, game.counts[EVENT_ARRIVE] + 3 * parted, 1200);
        game_close(&game);
    }
}

static Game line(const char *consist) {
    return game_open("railhead: 1\n"
                     "tracks: [{id: line, points: [[0, 0], [12000, 0]]}]\n"
                     "stations:\n"
                     "  - {id: A, platforms: [{track: line, from_m: 100, to_m: 400}]}\n"
                     "  - {id: B, platforms: [{track: line, from_m: 11500, to_m: 11900}]}\n"
                     "trains: [{id: S, consist: %s, track: line, at_m: 900, service: {stops: [B, "
                     "A], repeat: true}}]\n",
                     consist);
}

TEST(a_train_sets_back_for_vehicles_that_are_near_and_has_far_ones_lifted) {
    for (uint32_t far = 0; far < 2; far++) {
        Game game = line("[diesel, van, van, van]");
        game_do(&game, "take S");
        game_do(&game, "uncouple S 3");
        game_do(&game, "uncouple S 1");
        game_do(&game, "handbrake T1 on");
        game_do(&game, "speed 60");
        game_run(&game, far ? 300 : 20);
        game_do(&game, "leave");
        game_run(&game, WHOLE_WITHIN_S);
        assert_all_whole(&game);
        assert_string_equal(last_text(&game, "cause"), far ? "lifted" : "set_back");
        game_run_until_arrivals(&game, 1, 900);
        game_close(&game);
    }
}

TEST(an_engine_at_the_rear_goes_back_for_the_front_and_the_train_keeps_its_name) {
    Game game = line("[coach, coach, electric]");
    game_run(&game, 60);
    game_do(&game, "take S");
    game_do(&game, "uncouple S 2");
    game_do(&game, "leave");
    game_run(&game, WHOLE_WITHIN_S);
    assert_all_whole(&game);
    game_run_until_arrivals(&game, 2, 1500);
    game_close(&game);
}

TEST(a_new_service_makes_a_train_whole_as_it_is) {
    Game game = line("[diesel, van]");
    game_do(&game, "uncouple S 1");
    game_run(&game, 30);
    game_do(&game, "why S");
    assert_contains(game_text(&game, "why"), "go back");
    game_do(&game, "service S B");
    game_run_until_arrivals(&game, 1, 900);
    game_run(&game, WHOLE_WITHIN_S);
    assert_int_equal(game_train(&game, "S")->count, 1);
    game_close(&game);
}

TEST(an_abandoned_wreck_leaves_with_an_event) {
    Game game = game_open("railhead: 1\nprotection: false\n"
                          "tracks: [{id: line, points: [[0, 0], [1000, 0]]}]\n"
                          "trains: [{id: runaway, consist: [van, van, van], track: line, at_m: "
                          "900, speed_kmh: 60}]\n");
    referee_spare_wrecks(game.referee);
    game_run(&game, 1300);
    assert_int_equal(sim_fleet(game.sim)->vehicles.count, 0);
    assert_string_equal(last_text(&game, "event"), "cleared");
    assert_string_equal(last_text(&game, "train"), "runaway");
    assert_int_equal(json_integer_value(json_object_get(game.last_event, "vehicles")), 3);
    game_free(&game);
}

TEST(a_driver_who_has_lost_the_line_leaves_no_order_behind) {
    Game game = built_in();
    game_do(&game, "take express");
    sim_feed(game.sim, &(SimInput){.kind = SIM_INPUT_AWAY, .actor = game.actor.id});
    game_refuse(&game, "shunt on", "not_driving", "not in a cab");
    game_refuse(&game, "speed 50", "not_driving", "not in a cab");
    sim_feed(game.sim, &(SimInput){.kind = SIM_INPUT_BACK, .actor = game.actor.id});
    game_do(&game, "speed 50");
    game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_service_runs_whole_again_after_a_passer_by_has_parted_it),
        cmocka_unit_test(a_train_sets_back_for_vehicles_that_are_near_and_has_far_ones_lifted),
        cmocka_unit_test(
            an_engine_at_the_rear_goes_back_for_the_front_and_the_train_keeps_its_name),
        cmocka_unit_test(a_new_service_makes_a_train_whole_as_it_is),
        cmocka_unit_test(an_abandoned_wreck_leaves_with_an_event),
        cmocka_unit_test(a_driver_who_has_lost_the_line_leaves_no_order_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
