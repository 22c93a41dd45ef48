// With protection on, nothing that is typed causes an accident. game_close fails a test that has
// had one, and the referee one in which vehicles overlap.
#include "support/check.h"
#include "support/game.h"
#include "support/rig.h"

#define EXPRESS "[electric, {stock: coach, count: 6}]"

// A fast line, with a turnout at 4 km to a branch whose curve derails a train at 108 km/h.
static Game junction(const char *model, const char *rest) {
    return game_open(
        "railhead: 1\nphysics: %s\n"
        "pieces:\n"
        "  - {id: west, kind: straight, length_m: 4000, speed_limit_kmh: 140}\n"
        "  - {id: W1, kind: turnout, turn: right, radius_m: 190, speed_limit_kmh: 140}\n"
        "  - {id: main, kind: straight, length_m: 5000, speed_limit_kmh: 140}\n"
        "  - {id: curve, kind: arc, from: W1.branch, turn: right, radius_m: 150, angle_deg: 70}\n"
        "  - {id: branch, kind: straight, length_m: 1500, speed_limit_kmh: 40}\n"
        "stations:\n"
        "  - {id: A, platforms: [{track: west, from_m: 50, to_m: 350}]}\n"
        "  - {id: B, platforms: [{track: main, from_m: 4500, to_m: 4900}]}\n"
        "  - {id: C, platforms: [{track: branch, from_m: 1000, to_m: 1400}]}\n%s",
        model, rest);
}

#define TO_B \
    "trains:\n  - {id: T1, consist: " EXPRESS ", track: west, at_m: 600, service: {stops: [B]}}\n"

static void run_to(Game *game, double x_m) {
    while (game_front(game, "T1").x < x_m) {
        game_step(game);
        assert_true(sim_time_s(game->sim) < 900);
    }
}

static void a_new_destination_is_made_for_from_where_the_train_can_stop(void **state) {
    for (uint32_t i = 0; i < 8; i++) {
        Game game = junction(rig_model(state), TO_B);
        const uint32_t before_m = 50 + 250 * (i / 2);
        run_to(&game, 4000 - before_m);
        assert_true(game_speed_mps(&game, "T1") * KMH_PER_MPS > 130);
        if (i % 2 == 0) {
            game_do(&game, "service T1 C");
        } else {
            game_do(&game, "take T1");
            game_do(&game, "goto C");
            game_run(&game, 5);
            game_do(&game, "leave");
        }
        game_run_until_arrivals(&game, 1, 900);
        assert_true(game_front(&game, "T1").y < -1000);
        game_close(&game);
    }
}

TEST(a_stop_behind_a_moving_train_is_gone_back_to) {
    Game game = junction("realistic", TO_B);
    run_to(&game, 2000);
    game_do(&game, "service T1 A B");
    game_run_until_arrivals(&game, 1, 600);
    assert_true(game_front(&game, "T1").x < 350);
    game_run_until_arrivals(&game, 2, 900);
    assert_int_equal(game.counts[EVENT_STOP_SKIPPED], 0);
    game_close(&game);
}

// However late in its braking, the train still calls where it was about to.
TEST(an_upgrade_keeps_a_train_on_its_way_to_its_stop) {
    Game game = junction("realistic", TO_B);
    while (game.counts[EVENT_ARRIVE] == 0) {
        game_run(&game, 1.7);
        game_upgrade(&game);
        assert_true(sim_time_s(game.sim) < 400);
    }
    assert_near(game_train(&game, "T1")->odometer_m, game_front(&game, "T1").x - 600, 1);
    game_close(&game);
}

// A locomotive alone stops much sooner than loaded hoppers, and in the arcade model at once.
static void a_part_is_not_stopped_in_front_of_the_one_behind(void **state) {
    static const char *const stops[] = {"emergency", "speed 0 0.01", "speed -100", "leave",
                                        "loco-brake 1"};
    for (uint32_t i = 0; i < 3 * COUNT_OF(stops); i++) {
        Game game =
            junction(rig_model(state), "trains: [{id: T1, consist: [electric, {stock: hopper, "
                                       "count: 5}], track: west, at_m: 600, speed_kmh: 100}]\n");
        game_do(&game, "take T1");
        game_do(&game, "speed 100");
        game_run(&game, 5);
        game_do(&game, "uncouple T1 1");
        game_refuse(&game, "handbrake T1 on", "too_fast", "close behind T1");
        const uint32_t pause_s = 6 * (i / COUNT_OF(stops));
        game_run(&game, pause_s);
        game_do(&game, stops[i % COUNT_OF(stops)]);
        game_run(&game, 120);
        assert_near(game_speed_mps(&game, "T2"), 0, 0);
        game_close(&game);
    }
}

TEST(wagons_that_are_let_go_in_the_arcade_model_keep_their_speed_for_three_seconds) {
    Game game = junction(
        "arcade",
        "trains: [{id: T1, consist: [diesel, van], track: west, at_m: 600, speed_kmh: 54}]\n");
    game_do(&game, "take T1");
    game_do(&game, "speed 54");
    game_run(&game, 5);
    game_do(&game, "uncouple T1 1");
    game_run(&game, 2.9);
    assert_near(game_speed_mps(&game, "T2"), 15, 0.05);
    game_run(&game, 30);
    assert_near(game_speed_mps(&game, "T1"), 15, 0.05);
    assert_near(game_speed_mps(&game, "T2"), 0, 0);
    game_close(&game);
}

// Each is asked for its top speed in a tick: toward a buffer stop, and back toward another.
TEST(an_arcade_train_cannot_leap_past_protection) {
    Game game =
        junction("arcade", "trains: [{id: T1, consist: [electric], track: west, at_m: 60}]\n");
    game_do(&game, "take T1");
    for (uint32_t i = 0; i < 200; i++) {
        game_do(&game, i % 5 < 3 ? "speed -500 0.01" : "speed 500 0.01");
        game_run(&game, 0.3);
    }
    assert_true(game_train(&game, "T1")->odometer_m > 10);
    game_close(&game);
}

static Game bank(const char *trains) {
    return game_open("railhead: 1\n"
                     "stock: [{id: unfitted, like: hopper, brake_kn: 0}]\n"
                     "tracks: [{id: bank, points: [[0, 0, 0], [3000, 0, 60]]}]\n"
                     "trains:\n%s",
                     trains);
}

// Down 2% for 2 km, they would come to the buffers at nearly sqrt(2 g h) = 100 km/h.
TEST(wagons_that_run_away_are_braked) {
    Game game =
        bank("  - {id: T1, consist: [{stock: hopper, count: 4}], track: bank, at_m: 2000}\n");
    game_do(&game, "handbrake T1 off");
    game_run(&game, 600);
    assert_true(game_front(&game, "T1").x < 100);
    assert_near(game_speed_mps(&game, "T1"), 0, 0);
    game_close(&game);
}

TEST(wagons_with_no_air_brake_have_their_handbrakes_put_on) {
    Game game = bank("  - {id: T1, consist: [unfitted, unfitted], track: bank, at_m: 2000}\n");
    game_do(&game, "handbrake T1 off");
    game_run(&game, 600);
    assert_near(game_speed_mps(&game, "T1"), 0, 0);
    game_close(&game);
}

// At the 0.05 m/s² that is expected of any loose wagon, each would run into the buffers.
TEST(an_engine_with_next_to_no_brakes_goes_slowly_enough_to_stop) {
    static const char *const engines[] = {"brake_kn: 2", "brake_kn: 0", "mass_t: 100000"};
    for (uint32_t i = 0; i < 2 * COUNT_OF(engines); i++) {
        Game game = game_open(
            "railhead: 1\n"
            "stock: [{id: weak, like: diesel, %s}]\n"
            "tracks: [{id: line, points: [[0, 0], [500, 0]]}]\n"
            "stations: [{id: B, platforms: [{track: line, from_m: 400, to_m: 490}]}]\n"
            "trains: [{id: T1, consist: [weak], track: line, at_m: 100, service: {stops: [B]}}]\n",
            engines[i / 2]);
        if (i % 2 == 1) {
            game_do(&game, "take T1");
            game_do(&game, "speed 100");
        }
        game_run(&game, 2400);
        assert_near(game_front(&game, "T1").x, 485, 10);
        assert_near(game_speed_mps(&game, "T1"), 0, 0);
        game_close(&game);
    }
}

TEST(a_train_that_is_too_weak_for_a_bank_does_not_roll_back_onto_held_track) {
    Game game = bank(
        "  - {id: T1, consist: [shunter, {stock: hopper, count: 12}], track: bank, at_m: 1000}\n"
        "  - {id: T2, consist: [van], track: bank, at_m: 836}\n");
    game_do(&game, "take T1");
    game_do(&game, "throttle 0.2");
    for (uint32_t i = 0; i < 40; i++) {
        game_do(&game, "brake 0");
        game_run(&game, 8);
        game_do(&game, "brake 1");
        game_run(&game, 2);
    }
    assert_true(game_front(&game, "T1").x > 999);
    game_close(&game);
}

static void a_kicked_wagon_rolls_on_to_the_next(void **state) {
    Game game = junction(rig_model(state),
                         "trains:\n  - {id: T1, consist: [van, shunter], track: west, at_m: 500}\n"
                         "  - {id: rake, consist: [tank, tank], track: west, at_m: 580}\n");
    game_do(&game, "take T1");
    game_do(&game, "shunt on");
    game_do(&game, "speed 11");
    run_to(&game, 535);
    game_do(&game, "uncouple T1 1");
    game_do(&game, "speed 0");
    double meeting_mps = 0;
    while (game_front(&game, "T1").x < 549.5) {
        meeting_mps = game_speed_mps(&game, "T1");
        game_step(&game);
        assert_true(sim_time_s(game.sim) < 120);
    }
    assert_true(meeting_mps > 1.5);
    game_run(&game, 30);
    game_close(&game);
}

#define HOME "signals: [{id: home, track: west, at_m: 700, facing: forward}]\n"

TEST(a_dispatcher_binds_a_shunting_driver) {
    static const char *const orders[][2] = {{"hold T1 on", "hold T1 off"},
                                            {"cancel home", "auto home on"}};
    for (uint32_t i = 0; i < COUNT_OF(orders); i++) {
        Game game = junction("realistic", HOME
                             "trains: [{id: T1, consist: [shunter], track: west, at_m: 500}]\n");
        game_do(&game, orders[i][0]);
        game_do(&game, "take T1");
        game_do(&game, "shunt on");
        game_do(&game, "speed 25");
        game_run(&game, 120);
        assert_true(game_front(&game, "T1").x < 700);
        game_do(&game, "why T1");
        assert_contains(game_text(&game, "why"), i == 0 ? "dispatcher holds" : "worked by hand");
        game_do(&game, orders[i][1]);
        game_run(&game, 120);
        assert_true(game_front(&game, "T1").x > 800);
        game_close(&game);
    }
}

TEST(without_protection_a_shunting_driver_who_passes_a_red_is_reported) {
    Game game =
        junction("realistic", "protection: false\n" HOME
                              "trains: [{id: T1, consist: [shunter], track: west, at_m: 500}]\n");
    game_do(&game, "cancel home");
    game_do(&game, "take T1");
    game_do(&game, "shunt on");
    game_do(&game, "speed 25");
    game_run(&game, 60);
    assert_int_equal(game.counts[EVENT_SIGNAL_PASSED_AT_DANGER], 1);
    game_free(&game);
}

static void an_engine_stands_at_braked_coaches_and_when_coupled(void **state) {
    Game game = junction(rig_model(state),
                         "trains:\n  - {id: T1, consist: [diesel], track: west, at_m: 300}\n"
                         "  - {id: rake, consist: [coach, coach], track: west, at_m: 550}\n");
    game_do(&game, "take T1");
    game_do(&game, "shunt on");
    game_do(&game, "speed 30");
    game_run(&game, 180);
    assert_near(game_front(&game, "rake").x, 550, 0.5);
    assert_near(game_speed_mps(&game, "T1"), 0, 0);
    game_do(&game, "couple T1 rake");
    game_run(&game, 60);
    assert_near(game_front(&game, "T1").x, 550, 0.5);
    game_close(&game);
}

TEST(a_turntable_is_not_turned_under_another_players_engine) {
    Game game = game_open("railhead: 1\n"
                          "tracks:\n"
                          "  - {id: road, points: [[0, 0], [200, 0]]}\n"
                          "  - {id: table, points: [[200, 0], [226, 0]], structure: turntable}\n"
                          "trains: [{id: T1, consist: [shunter], track: table, at_m: 18}]\n");
    game_do(&game, "take T1");
    const Actor ada = game.actor;
    game.actor = (Actor){{2}, "bob", ROLE_DISPATCHER};
    game_refuse(&game, "switch table road", "switch_occupied", "driven by ada");
    game.actor = ada;
    game_do(&game, "switch table road");
    game_close(&game);
}

TEST(holding_a_train_at_the_limit_is_not_called_braking) {
    Game game =
        junction("realistic", "trains: [{id: T1, consist: [electric], track: west, at_m: 100}]\n");
    game_do(&game, "take T1");
    game_do(&game, "speed 200");
    run_to(&game, 3000);
    assert_near(game_speed_mps(&game, "T1") * KMH_PER_MPS, 140, 1);
    game_do(&game, "show T1");
    assert_false(game_number(&game, "train.cab.protection_braking"));
    run_to(&game, 8800);
    game_do(&game, "show T1");
    assert_true(game_number(&game, "train.cab.protection_braking"));
    game_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODELS(a_new_destination_is_made_for_from_where_the_train_can_stop),
        cmocka_unit_test(a_stop_behind_a_moving_train_is_gone_back_to),
        cmocka_unit_test(an_upgrade_keeps_a_train_on_its_way_to_its_stop),
        IN_BOTH_MODELS(a_part_is_not_stopped_in_front_of_the_one_behind),
        cmocka_unit_test(
            wagons_that_are_let_go_in_the_arcade_model_keep_their_speed_for_three_seconds),
        cmocka_unit_test(an_arcade_train_cannot_leap_past_protection),
        cmocka_unit_test(wagons_that_run_away_are_braked),
        cmocka_unit_test(wagons_with_no_air_brake_have_their_handbrakes_put_on),
        cmocka_unit_test(an_engine_with_next_to_no_brakes_goes_slowly_enough_to_stop),
        cmocka_unit_test(a_train_that_is_too_weak_for_a_bank_does_not_roll_back_onto_held_track),
        IN_BOTH_MODELS(a_kicked_wagon_rolls_on_to_the_next),
        cmocka_unit_test(a_dispatcher_binds_a_shunting_driver),
        cmocka_unit_test(without_protection_a_shunting_driver_who_passes_a_red_is_reported),
        IN_BOTH_MODELS(an_engine_stands_at_braked_coaches_and_when_coupled),
        cmocka_unit_test(a_turntable_is_not_turned_under_another_players_engine),
        cmocka_unit_test(holding_a_train_at_the_limit_is_not_called_braking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
