// The arcade model, against values worked out by hand.
#include "support/check.h"
#include "support/rig.h"

#include <stdio.h>

#define ELEVEN "loco, {stock: wagon, count: 11}"

// `light` is a wagon of half the mass.
static Rig on_the_line(const char *consist, double slack_m, double speed_kmh) {
    return rig_create(
        "physics: arcade\n" RIG_LINE "stock:\n"
        "- {id: wagon, length_m: 12, mass_t: 40, coupler: {slack_m: %g}}\n"
        "- {id: light, like: wagon, mass_t: 20}\n"
        "- {id: loco, like: wagon, mass_t: 80, rotating_mass: 1.09, tractive_effort_kn: [[0, 9]]}\n"
        "trains: [{id: A, consist: [%s], track: line, at_m: 50000, speed_kmh: %g}]",
        slack_m, consist, speed_kmh);
}

static void assert_all_near(const Rig *rig, double speed_mps, double share) {
    for (uint32_t i = 0; i < rig_train(rig, "A")->count; i++) {
        assert_near(rig_speed_mps(rig, "A", i), speed_mps, fabs(speed_mps) * share);
    }
}

// Returns the most that any chain was overstretched. No buffers may overlap.
static double run_watching_chains(Rig *rig, double seconds, double slack_m) {
    double most_m = 0;
    for (uint32_t tick = 0; tick < seconds * TICK_HZ; tick++) {
        rig_tick(rig);
        for (uint32_t i = 0; i < rig->fleet->vehicles.count; i++) {
            assert_true(rig->fleet->vehicles.gap_m[i] >= 0);
            most_m = MAXIMUM(most_m, rig->fleet->vehicles.gap_m[i] - slack_m);
        }
    }
    return most_m;
}

// 20 t at 2 m/s strikes 40 t at rest: j = 1.35 * 2 / (1/40 + 1/20) = 36 kN s.
TEST(neighbours_rebound_at_0_35_with_momentum_kept) {
    Rig rig = on_the_line("wagon, light", 1, 0);
    rig_cab(&rig, "A")->brake = 0;
    rig.fleet->vehicles.speed_mps[1] = 2;
    while (rig_speed_mps(&rig, "A", 1) == 2) {
        rig_tick(&rig);
    }
    assert_near(rig.fleet->vehicles.gap_m[0], 0, 1e-6);
    assert_near(rig_speed_mps(&rig, "A", 1), 0.2, 1e-5);
    assert_near(rig_speed_mps(&rig, "A", 0), 0, 0); // the tractor's share is deferred
    rig_tick(&rig);
    assert_near(rig_speed_mps(&rig, "A", 0), 0.9, 1e-5);
    assert_near(rig_momentum_n_s(&rig), 40000, 1);
    rig_free(&rig);
}

// 80/120, 120/140 and 140/180 of the speed, and then one tick of the engine's 0.5 m/s².
TEST(start_up_follows_the_mass_ratio) {
    static const double ratios[] = {2.0 / 3, 6.0 / 7, 7.0 / 9};
    Rig rig = on_the_line("loco, wagon, light, wagon", 0.5, 0);
    for (uint32_t next = 1; next <= COUNT_OF(ratios); next++) {
        double before_mps = 0;
        while (rig_speed_mps(&rig, "A", next) == 0) {
            before_mps = rig_speed_mps(&rig, "A", 0);
            rig_ask(&rig, "A", 54, (15 - before_mps) / 0.5); // renewals change nothing
            rig_tick(&rig);
        }
        assert_near(rig_speed_mps(&rig, "A", 0), before_mps * ratios[next - 1] + 0.5 / 60, 1e-4);
        assert_near(rig_speed_mps(&rig, "A", next), before_mps * ratios[next - 1], 0.01);
    }
    rig_free(&rig);
}

// From 15 m/s to rest in 15 s is 112.5 m.
static void check_start_and_stop(const char *consist, double slack_m, double speed_kmh) {
    Rig rig = on_the_line(consist, slack_m, 0);
    rig_ask(&rig, "A", speed_kmh, 30);
    assert_near(run_watching_chains(&rig, 32, slack_m), 0, 0.01);
    assert_all_near(&rig, speed_kmh / KMH_PER_MPS, 0.01);

    const double start_m = rig_train(&rig, "A")->odometer_m;
    rig_ask(&rig, "A", 0, 15);
    assert_near(rig_run_until_stopped(&rig, "A", 20), 15, 2.5);
    rig_run(&rig, 10);
    assert_near(rig_train(&rig, "A")->odometer_m - start_m, 112.5, 10);
    assert_true(rig_train(&rig, "A")->motion.asleep);
    rig_free(&rig);
}

TEST(reaches_its_speed_and_stops_pulling_or_pushing) {
    static const double slacks_m[] = {0, 0.05, 0.2, 0.5};
    for (uint32_t i = 0; i < COUNT_OF(slacks_m); i++) {
        check_start_and_stop(ELEVEN, slacks_m[i], 54);
        check_start_and_stop(ELEVEN, slacks_m[i], -54);
    }
}

TEST(locomotives_may_be_anywhere) {
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        check_start_and_stop("{stock: wagon, count: 11}, loco", 0.05, 54.0 * sign);
        check_start_and_stop("{stock: wagon, count: 5}, loco, light, wagon", 0.05, 54.0 * sign);
        check_start_and_stop("loco, loco, wagon, wagon, wagon, loco", 0.05, 54.0 * sign);
        check_start_and_stop("loco", 0.05, 54.0 * sign);
    }
}

TEST(a_long_train_is_pushed_as_promptly_as_it_is_pulled) {
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        Rig rig = on_the_line("loco, {stock: wagon, count: 99}", 0.05, 0);
        rig_ask(&rig, "A", 54.0 * sign, 30);
        assert_near(run_watching_chains(&rig, 32, 0.05), 0, 0.07);
        assert_all_near(&rig, 15.0 * sign, 0.05); // one pass over 99 chains leaves them swaying
        rig_free(&rig);
    }
}

TEST(slack_runs_in_under_braking) {
    Rig rig = on_the_line(ELEVEN, 0.05, 54);
    rig_run(&rig, 5);
    const double stretched_m = rig_train(&rig, "A")->trail.length_m;
    rig_ask(&rig, "A", 0, 15);
    rig_run(&rig, 2);
    assert_true(rig_train(&rig, "A")->trail.length_m < stretched_m - 0.25);
    rig_free(&rig);
}

// Half of a 12 m wagon turns 0.24 rad there, so its chain is shortened by the most allowed.
TEST(wagons_keep_pace_on_a_25_m_radius) {
    char points[4096] = "[-1000, 0]";
    for (uint32_t degrees = 0; degrees <= 300; degrees += 5) {
        const Vec2 at = vec2_scale(vec2_at_angle(degrees * RAD_PER_DEG), 25);
        snprintf(points + strlen(points), 64, ", [%.3f, %.3f]", at.y, 25 - at.x);
    }
    Rig rig = rig_create("physics: arcade\ntracks: [{id: bend, points: [%s]}]\n" RIG_STOCK
                         "trains: [{id: A, consist: [" ELEVEN "], track: bend, at_m: 900}]",
                         points);
    rig_ask(&rig, "A", 15, 5);
    rig_run(&rig, 15);
    while (rig_train(&rig, "A")->travel_m < 225) {
        rig_tick(&rig);
        assert_all_near(&rig, 15 / KMH_PER_MPS, 0.01);
    }
    assert_near(rig.fleet->vehicles.gap_m[2], 0.025, 0.003);
    assert_near(rig.fleet->vehicles.gap_m[10], 0.05, 0.003);
    assert_int_equal(rig.events.count, 0);
    rig_free(&rig);
}

// From 15 m/s: 3 s free, 1.5 s lost as friction rises, 55 s to 4 m/s, 20 ln 4 to 1 m/s, then 20 s.
TEST(a_detached_wagon_keeps_its_speed_for_3_s_and_then_stops) {
    Rig rig = on_the_line(ELEVEN, 0.05, 0);
    rig_ask(&rig, "A", 54, 30);
    rig_run(&rig, 40);
    Error error;
    const TrainId loose = fleet_uncouple(rig.fleet, rig_train(&rig, "A")->id, 11, &error);
    const char *name = fleet_train(rig.fleet, loose)->name;
    const double speed_mps = rig_speed_mps(&rig, name, 0);
    rig_run(&rig, 3);
    assert_near(rig_speed_mps(&rig, name, 0), speed_mps, 0);
    assert_near(rig_run_until_stopped(&rig, name, 200), 1.5 + 55 + 27.7 + 20, 0.5);
    assert_all_near(&rig, 15, 0.01);
    rig_free(&rig);
}

// An AI driver asks again four times a second for the rate that the distance left needs.
TEST(a_stream_of_requests_stops_it_on_the_mark) {
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        Rig rig = on_the_line(ELEVEN, 0.05, 72.0 * sign);
        const Train *train = rig_train(&rig, "A");
        for (uint32_t i = 0; i < 400 && !train_is_stopped(rig.fleet, train); i++) {
            const double left_m = MAXIMUM(400 - fabs(train->travel_m), 0);
            rig_ask(&rig, "A", 0, 2 * left_m / MAXIMUM(fabs(rig_speed_mps(&rig, "A", 0)), 0.1));
            rig_run(&rig, 0.25);
        }
        assert_true(train_is_stopped(rig.fleet, train));
        assert_near(fabs(train->travel_m), 400, 0.2);
        rig_free(&rig);
    }
}

TEST(levers_and_protection_become_requests) {
    Rig rig = on_the_line(ELEVEN, 0.05, 36);
    Cab *cab = rig_cab(&rig, "A");
    cab->throttle = 0.5f; // half of 0.8 m/s²
    rig_run(&rig, 10);
    assert_near(rig_speed_mps(&rig, "A", 0), 14, 0.01);
    cab->override = speed_request(10, 4);
    rig_run(&rig, 6);
    assert_near(rig_speed_mps(&rig, "A", 0), 10, 0.01);
    assert_near(cab->throttle, 0.5, 0);
    cab->override.active = false;
    cab->brake = 1; // 1.2 m/s²
    assert_near(rig_run_until_stopped(&rig, "A", 20), 10 / 1.2, 1.5);
    rig_free(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbours_rebound_at_0_35_with_momentum_kept),
        cmocka_unit_test(start_up_follows_the_mass_ratio),
        cmocka_unit_test(reaches_its_speed_and_stops_pulling_or_pushing),
        cmocka_unit_test(locomotives_may_be_anywhere),
        cmocka_unit_test(a_long_train_is_pushed_as_promptly_as_it_is_pulled),
        cmocka_unit_test(slack_runs_in_under_braking),
        cmocka_unit_test(wagons_keep_pace_on_a_25_m_radius),
        cmocka_unit_test(a_detached_wagon_keeps_its_speed_for_3_s_and_then_stops),
        cmocka_unit_test(a_stream_of_requests_stops_it_on_the_mark),
        cmocka_unit_test(levers_and_protection_become_requests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
