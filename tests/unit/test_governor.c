// The realistic model's governor as a driver: prompt, steady, and kind to couplers.
#include "support/check.h"
#include "support/rig.h"

static const char *const consists[] = {
    "tram",
    "multiple_unit, multiple_unit",
    "electric, {stock: coach, count: 8}",
    "{stock: coach, count: 6}, electric",
    "steam, tender, {stock: plank_wagon, count: 8}, brake_van",
    "diesel, diesel, {stock: hopper, count: 12}, {stock: van, count: 12}",
};

static const double rises_per_mille[] = {-20, 0, 12};

static Rig on_a_slope(const char *consist, double rise, double speed_kmh) {
    return rig_create("tracks: [{id: line, points: [[0, 0, 0], [100000, 0, %g]]}]\n"
                      "trains: [{id: A, consist: [%s], track: line, at_m: 50000, speed_kmh: %g}]",
                      rise * 100, consist, speed_kmh);
}

static double mean_kmh(const Rig *rig) {
    return rig_momentum_n_s(rig) / rig_train(rig, "A")->makeup.inertia_kg * KMH_PER_MPS;
}

static void for_each_case(void (*check)(const char *consist, double rise)) {
    for (uint32_t i = 0; i < COUNT_OF(consists); i++) {
        for (uint32_t j = 0; j < COUNT_OF(rises_per_mille); j++) {
            check(consists[i], rises_per_mille[j]);
        }
    }
}

static void check_start_and_hold(const char *consist, double rise) {
    Rig rig = on_a_slope(consist, rise, 0);
    const Train *train = rig_train(&rig, "A");
    for (uint32_t i = 0; i < 4 * 120; i++) {
        rig_ask(&rig, "A", 30, 0);
        rig_run(&rig, 0.25);
        assert_true(mean_kmh(&rig) < 30.3);
        assert_true(train->travel_m > -0.05);
    }
    const Cab steady = train->cab;
    for (uint32_t i = 0; i < 60; i++) {
        rig_run(&rig, 1);
        assert_near(mean_kmh(&rig), 30, 0.1);
        assert_near(train->cab.throttle, steady.throttle, 0.02);
        assert_near(train->cab.brake, steady.brake, 0.02);
    }
    assert_int_equal(rig.events.count, 0);
    rig_free(&rig);
}

TEST(starts_without_rolling_back_and_holds_a_speed_without_overshoot_or_hunting) {
    for_each_case(check_start_and_hold);
}

// As an AI driver does it: ask for the rate that the distance left needs, four times a second.
static void check_stop_on_the_mark(const char *consist, double rise) {
    Rig rig = on_a_slope(consist, rise, 50);
    const Train *train = rig_train(&rig, "A");
    const double planned_mps2 = 0.6 * train->ability.braking_mps2 + MINIMUM(rise, 0) / 1000 * 9.81;
    const double mark_m = 13.9 * train->ability.brake_delay_s + 13.9 * 13.9 / 2 / planned_mps2;
    for (uint32_t i = 0; i < 4 * 600 && !train->motion.asleep; i++) {
        const double left_m = MAXIMUM(mark_m - train->travel_m, 0);
        const double speed_mps = train_speed_mps(rig.fleet, train);
        rig_ask(&rig, "A", 0, speed_mps > 0.1 ? 2 * left_m / speed_mps : 0);
        rig_run(&rig, 0.25);
    }
    assert_true(train->motion.asleep);
    assert_near(train->travel_m, mark_m, 0.5);
    assert_int_equal(rig.events.count, 0);
    rig_free(&rig);
}

TEST(a_stream_of_requests_stops_it_on_the_mark_and_it_stays_there) {
    for_each_case(check_stop_on_the_mark);
}

static void check_slowing(const char *consist, double rise) {
    Rig rig = on_a_slope(consist, rise, 55);
    rig_ask(&rig, "A", 25, 0);
    for (uint32_t i = 0; i < 80; i++) {
        rig_run(&rig, 1);
        assert_true(mean_kmh(&rig) > 24);
    }
    assert_near(mean_kmh(&rig), 25, 0.1);
    rig_free(&rig);
}

TEST(slows_to_a_speed_without_falling_below_it) {
    for_each_case(check_slowing);
}

TEST(keeps_to_the_time_asked_in_either_direction) {
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        Rig rig = on_a_slope(consists[2], 0, 0);
        rig_ask(&rig, "A", 54.0 * sign, 40);
        rig_run(&rig, 20);
        assert_near(mean_kmh(&rig), 27.0 * sign, 3);
        rig_run(&rig, 22);
        assert_near(mean_kmh(&rig), 54.0 * sign, 0.54);
        rig_ask(&rig, "A", 0, 30);
        assert_near(rig_run_until_stopped(&rig, "A", 40), 30, 1);
        rig_free(&rig);
    }
}

TEST(goes_from_one_direction_to_the_other) {
    Rig rig = on_a_slope(consists[5], 5, 30);
    rig_ask(&rig, "A", -20, 0);
    rig_run(&rig, 90);
    assert_near(mean_kmh(&rig), -20, 0.1);
    assert_int_equal(rig.events.count, 0);
    rig_free(&rig);
}

TEST(keeps_within_the_top_speed_of_the_slowest_vehicle) {
    Rig rig = on_a_slope("electric, hopper", 0, 0);
    rig_ask(&rig, "A", 300, 0);
    rig_run(&rig, 120);
    assert_near(mean_kmh(&rig), 100, 0.1);
    rig_free(&rig);
}

// 150 kN cannot lift 934 t up 20 per mille, which takes 183 kN.
TEST(a_train_that_stalls_on_the_bank_is_held_there) {
    Rig rig = on_a_slope("shunter, {stock: hopper, count: 10}", 20, 30);
    rig_ask(&rig, "A", 40, 0);
    rig_run_until_stopped(&rig, "A", 200);
    const double stalled_m = rig_train(&rig, "A")->travel_m;
    rig_run(&rig, 120);
    assert_near(rig_train(&rig, "A")->travel_m, stalled_m, 0.5);
    assert_near(mean_kmh(&rig), 0, 0);
    rig_free(&rig);
}

// These locomotives could all break their trains.
TEST(never_snaps_its_own_couplers) {
    static const char *const heavy[] = {
        "{stock: diesel, count: 4}, {stock: hopper, count: 120}",
        "diesel, diesel, {stock: plank_wagon, count: 150}, brake_van",
        "{stock: steam, count: 3}, {stock: plank_wagon, count: 40}, {stock: hopper, count: 20}",
    };
    static const double speeds_kmh[] = {40, 10, 50, -15, 20, 0};
    for (uint32_t i = 0; i < COUNT_OF(heavy); i++) {
        Rig rig = on_a_slope(heavy[i], 2, 0);
        for (uint32_t j = 0; j < COUNT_OF(speeds_kmh); j++) {
            rig_ask(&rig, "A", speeds_kmh[j], 0);
            rig_run(&rig, 100);
        }
        assert_int_equal(rig.events.count, 0);
        assert_true(train_is_stopped(rig.fleet, rig_train(&rig, "A")));
        rig_free(&rig);
    }
}

TEST(a_very_long_train_settles_at_its_speed) {
    Rig rig = on_a_slope(
        "{stock: diesel, count: 3}, {stock: hopper, count: 60}, {stock: van, count: 90}", 0, 0);
    rig_ask(&rig, "A", 25, 0);
    rig_run(&rig, 240);
    for (uint32_t i = 0; i < 120; i++) {
        rig_run(&rig, 1);
        assert_near(mean_kmh(&rig), 25, 0.1);
        assert_near(rig_speed_mps(&rig, "A", 0) * KMH_PER_MPS, 25, 0.5);
    }
    rig_free(&rig);
}

TEST(protection_overrides_the_levers_and_leaves_them_alone) {
    Rig rig = on_a_slope(consists[2], 0, 60);
    Cab *cab = rig_cab(&rig, "A");
    cab->throttle = 1;
    cab->override = speed_request(0, 0);
    rig_run_until_stopped(&rig, "A", 25);
    rig_run(&rig, 20);
    assert_near(cab->throttle, 1, 0);
    assert_near(cab->brake, 0, 0);
    rig_cab(&rig, "A")->override.active = false;
    rig_run(&rig, 10);
    assert_true(mean_kmh(&rig) > 10);
    rig_free(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            starts_without_rolling_back_and_holds_a_speed_without_overshoot_or_hunting),
        cmocka_unit_test(a_stream_of_requests_stops_it_on_the_mark_and_it_stays_there),
        cmocka_unit_test(slows_to_a_speed_without_falling_below_it),
        cmocka_unit_test(keeps_to_the_time_asked_in_either_direction),
        cmocka_unit_test(goes_from_one_direction_to_the_other),
        cmocka_unit_test(keeps_within_the_top_speed_of_the_slowest_vehicle),
        cmocka_unit_test(a_train_that_stalls_on_the_bank_is_held_there),
        cmocka_unit_test(never_snaps_its_own_couplers),
        cmocka_unit_test(a_very_long_train_settles_at_its_speed),
        cmocka_unit_test(protection_overrides_the_levers_and_leaves_them_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
