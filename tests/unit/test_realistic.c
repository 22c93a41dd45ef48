// The forces of the realistic model, against theory.
#include "support/check.h"
#include "support/rig.h"

#include <stdio.h>

#define G GRAVITY_MPS2

// `rise` is per mille. `extra` holds further stock, and `train` further keys of the train.
static Rig on_a_slope(double rise, const char *extra, const char *consist, const char *train) {
    return rig_create("tracks: [{id: line, points: [[0, 0, 0], [40000, 0, %g]]}]\n" RIG_STOCK
                      "%s\ntrains: [{id: A, consist: [%s], track: line, at_m: 20000, %s}]",
                      rise * 40, extra, consist, train);
}

// Of the centre of mass, over ten seconds.
static double acceleration_mps2(Rig *rig) {
    const double before_n_s = rig_momentum_n_s(rig);
    rig_run(rig, 10);
    return (rig_momentum_n_s(rig) - before_n_s) / rig_train(rig, "A")->makeup.inertia_kg / 10;
}

TEST(a_braked_train_does_not_creep_and_a_released_one_rolls_as_theory_says) {
    Rig rig = on_a_slope(25,
                         "- {id: heavy, length_m: 14, mass_t: 80, rotating_mass: 1.04,\n"
                         "   resistance_n: [1200, 0, 0]}",
                         "{stock: heavy, count: 25}", "brakes: applied");
    Train *train = rig_train(&rig, "A");
    rig_run(&rig, 3600);
    assert_near(train->odometer_m, 0, 0);
    assert_true(train->motion.asleep);

    rig_cab(&rig, "A")->brake = 0;
    rig_run(&rig, 15);
    const double expected_mps2 = -(G * sin(atan(0.025)) - 1200.0 / 80000) / 1.04;
    assert_near(acceleration_mps2(&rig), expected_mps2, 0.001 * -expected_mps2);
    rig_free(&rig);
}

TEST(handbrakes_hold_until_they_are_taken_off) {
    Rig rig = on_a_slope(25, "", "wagon, wagon", "brakes: released");
    fleet_set_handbrakes(rig.fleet, rig_train(&rig, "A")->id, true);
    rig_run(&rig, 60);
    assert_near(rig_train(&rig, "A")->odometer_m, 0, 0);
    fleet_set_handbrakes(rig.fleet, rig_train(&rig, "A")->id, false);
    assert_near(acceleration_mps2(&rig), -0.025 * G, 0.001);
    rig_free(&rig);
}

TEST(traction_follows_the_effort_curve_wherever_the_locomotives_are) {
    Rig rig = on_a_slope(0, "", "wagon, loco, {stock: wagon, count: 40}, loco", "brakes: released");
    rig_cab(&rig, "A")->throttle = 0.5f;
    rig_cab(&rig, "A")->reverser = REVERSER_REVERSE;
    rig_run(&rig, 10);
    assert_near(acceleration_mps2(&rig), -240.0 / 1800, 1e-4);
    rig_free(&rig);
}

// A mighty engine on 100 t with half of it on driven axles, held near 36 km/h by its load.
TEST(adhesion_limits_traction) {
    static const char *const rails[] = {"dry", "wet", "ideal"};
    const double dry_n = (0.161 + 7.5 / (44 + 36)) * 50000 * G;
    const double expected_n[] = {dry_n, 0.6 * dry_n, 500000};
    for (uint32_t i = 0; i < COUNT_OF(rails); i++) {
        Rig rig = rig_create("adhesion: %s\n" RIG_LINE RIG_STOCK
                             "- {id: strong, like: loco, mass_t: 100, driven_share: 0.5,\n"
                             "   rotating_mass: 1, tractive_effort_kn: [[0, 500]]}\n"
                             "- {id: load, like: wagon, mass_t: 500}\n"
                             "trains: [{id: A, consist: [strong, {stock: load, count: 100}],\n"
                             "          track: line, at_m: 5000, speed_kmh: 36}]",
                             rails[i]);
        rig_cab(&rig, "A")->throttle = 1;
        rig_run(&rig, 2);
        assert_near(acceleration_mps2(&rig) * 50100000, expected_n[i], 0.02 * expected_n[i]);
        rig_free(&rig);
    }
}

// With m dv/dt = -c v², the speed after t is v / (1 + c v t / m).
TEST(resistance_grows_with_speed) {
    Rig rig = on_a_slope(0, "- {id: sail, like: wagon, resistance_n: [0, 0, 10]}", "sail",
                         "speed_kmh: 108");
    rig_run(&rig, 100);
    assert_near(rig_speed_mps(&rig, "A", 0), 30 / (1 + 10 * 30 * 100 / 40000.0), 0.01);
    rig_free(&rig);
}

TEST(a_curve_costs_6116_over_its_radius_in_newtons_a_tonne) {
    char points[7000] = "[300, 0]";
    for (uint32_t degrees = 1; degrees <= 200; degrees++) {
        const Vec2 at = vec2_scale(vec2_at_angle(degrees * RAD_PER_DEG), 300);
        snprintf(points + strlen(points), 32, ", [%.3f, %.3f]", at.x, at.y);
    }
    Rig rig = rig_create("tracks: [{id: bend, points: [%s]}]\n" RIG_STOCK
                         "trains: [{id: A, consist: [wagon, wagon], track: bend, at_m: 100,\n"
                         "          speed_kmh: 36}]",
                         points);
    assert_near(acceleration_mps2(&rig), -6.116 / 300, 0.0004);
    rig_free(&rig);
}

// Astride a summit, half of the train is on each slope.
TEST(gravity_acts_where_each_vehicle_stands) {
    Rig rig = rig_create(
        "tracks: [{id: hill, points: [[0, 0, 0], [2000, 0, 20], [4000, 0, -40]]}]\n" RIG_STOCK
        "trains: [{id: A, consist: [{stock: wagon, count: 100}], track: hill,\n"
        "          at_m: 2601, brakes: released}]");
    assert_near(acceleration_mps2(&rig), G * (0.03 - 0.01) / 2, 0.003);
    rig_free(&rig);
}

TEST(dynamic_and_locomotive_brakes_act_on_the_locomotive_alone) {
    Rig rig = on_a_slope(0, "- {id: motor, like: loco, dynamic_brake_kn: [[0, 0], [5, 150]]}",
                         "motor, {stock: wagon, count: 23}", "speed_kmh: 72");
    Cab *cab = rig_cab(&rig, "A");
    cab->dynamic_brake = 1;
    rig_run(&rig, 5);
    assert_near(acceleration_mps2(&rig), -150.0 / 1000, 1e-3);
    *cab = (Cab){.loco_brake = 1};
    rig_run(&rig, 5);
    assert_near(acceleration_mps2(&rig), -0.9 * 80 / 1000, 1e-3);
    rig_free(&rig);
}

// The last of 100 wagons is 1,200 m down the pipe, which is 4.8 s. In a train of that length each
// cylinder takes three times as long as the pipe, 14.6 s.
TEST(the_air_brake_takes_seconds_to_reach_the_last_wagon) {
    Rig rig = on_a_slope(0, "", "loco, {stock: wagon, count: 100}", "speed_kmh: 108");
    const float *cylinder = rig.fleet->vehicles.cylinder;
    rig_cab(&rig, "A")->brake = 1;
    rig_run(&rig, 4.3);
    assert_near(cylinder[0], 4.3 / 14.6, 0.01);
    assert_near(cylinder[100], 0, 0.01);
    rig_run(&rig, 7.8);
    assert_near(cylinder[100], 0.5, 0.05);
    rig_run(&rig, 7.5);
    assert_near(acceleration_mps2(&rig), -0.9, 0.001);
    assert_near(rig_train(&rig, "A")->ability.brake_delay_s, 19.4, 0.1);
    rig_free(&rig);
}

// Each coupler carries what accelerates the wagons behind it: 140 kN over 280 t is 20 kN a wagon.
TEST(slack_runs_out_and_couplers_carry_the_load_behind_them) {
    Rig rig = on_a_slope(0, "- {id: level, like: loco, tractive_effort_kn: [[0, 140]]}",
                         "level, {stock: wagon, count: 5}", "brakes: released");
    rig_cab(&rig, "A")->throttle = 1;
    rig_run(&rig, 0.6);
    assert_true(rig_speed_mps(&rig, "A", 0) > 0);
    assert_near(rig_speed_mps(&rig, "A", 5), 0, 0);
    rig_run(&rig, 30);
    for (uint32_t i = 0; i < 5; i++) {
        assert_near(rig.fleet->vehicles.coupler_n[i], 20000.0 * (5 - i), 200);
        assert_true(rig.fleet->vehicles.gap_m[i] > 0.05);
    }
    rig_free(&rig);
}

// Sets two 40 t wagons flying apart, and says whether their coupler is still whole a second later.
static bool survives_snatch(Rig *rig, float speed_mps) {
    rig->fleet->vehicles.speed_mps[0] = speed_mps / 2;
    rig->fleet->vehicles.speed_mps[1] = -speed_mps / 2;
    rig_run(rig, 1);
    return rig->fleet->train_count == 1;
}

static Rig two_weak_wagons(void) {
    return on_a_slope(0, "- {id: weak, like: wagon, coupler: {breaking_kn: 300}}", "weak, weak",
                      "brakes: released");
}

// At 1.2 m/s the pair has 14.4 kJ, which the draw gear meets with about 450 kN.
TEST(one_short_snatch_is_survived_but_not_a_hard_or_repeated_one) {
    Rig rig = two_weak_wagons();
    for (uint32_t i = 0; i < 10; i++) {
        assert_true(survives_snatch(&rig, 1.2f));
        rig_run(&rig, 60);
    }
    uint32_t survived = 0;
    while (survives_snatch(&rig, 1.2f)) {
        assert_in_range(++survived, 1, 9);
    }
    rig_free(&rig);

    rig = two_weak_wagons();
    assert_false(survives_snatch(&rig, 3));
    rig_free(&rig);
}

TEST(a_parted_train_brakes_itself_whatever_is_asked) {
    Rig rig = on_a_slope(0, "- {id: weak, like: wagon, coupler: {breaking_kn: 100}}",
                         "loco, wagon, weak, {stock: wagon, count: 20}", "speed_kmh: 18");
    rig_cab(&rig, "A")->throttle = 1;
    while (rig.events.count == 0) {
        assert_true(rig.fleet->tick < 600);
        rig_tick(&rig);
    }
    const Event event = rig.events.items[0];
    assert_int_equal(event.kind, EVENT_COUPLER_BREAK);
    assert_in_range(event.vehicle, 2, 3);
    assert_int_equal(rig_train(&rig, "A")->count, event.vehicle);
    for (uint32_t i = 0; !train_is_stopped(rig.fleet, rig_train(&rig, "A")); i++) {
        assert_true(i < 60);
        rig_ask(&rig, "A", 50, 0);
        rig_run(&rig, 0.25);
    }
    rig_run_until_stopped(&rig, fleet_train(rig.fleet, event.other)->name, 5);
    rig_free(&rig);
}

// Trains of several kinds and lengths, so that they end at different lanes.
static uint64_t hash_of_a_busy_minute(bool portable) {
    Rig rig = rig_create(
        RIG_LINE RIG_STOCK
        "trains:\n"
        "- {id: A, consist: [loco, {stock: hopper, count: 20}], track: line, at_m: 9000}\n"
        "- {id: B, consist: [steam, tender, carriage], track: line, at_m: 19000}\n"
        "- {id: C, consist: [{stock: van, count: 12}, diesel], track: line, at_m: 29000}");
    if (portable) {
        physics_use_portable_code(rig.physics);
    }
    for (uint32_t i = 0; i < 6; i++) {
        rig_ask(&rig, (const char[]){(char)('A' + i % 3), 0}, i < 3 ? 60 : -20, 0);
        rig_run(&rig, 10);
    }
    const uint64_t hash = rig_hash(&rig);
    rig_free(&rig);
    return hash;
}

TEST(the_vector_width_changes_no_bit) {
    assert_true(hash_of_a_busy_minute(false) == hash_of_a_busy_minute(true));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_braked_train_does_not_creep_and_a_released_one_rolls_as_theory_says),
        cmocka_unit_test(handbrakes_hold_until_they_are_taken_off),
        cmocka_unit_test(traction_follows_the_effort_curve_wherever_the_locomotives_are),
        cmocka_unit_test(adhesion_limits_traction),
        cmocka_unit_test(resistance_grows_with_speed),
        cmocka_unit_test(a_curve_costs_6116_over_its_radius_in_newtons_a_tonne),
        cmocka_unit_test(gravity_acts_where_each_vehicle_stands),
        cmocka_unit_test(dynamic_and_locomotive_brakes_act_on_the_locomotive_alone),
        cmocka_unit_test(the_air_brake_takes_seconds_to_reach_the_last_wagon),
        cmocka_unit_test(slack_runs_out_and_couplers_carry_the_load_behind_them),
        cmocka_unit_test(one_short_snatch_is_survived_but_not_a_hard_or_repeated_one),
        cmocka_unit_test(a_parted_train_brakes_itself_whatever_is_asked),
        cmocka_unit_test(the_vector_width_changes_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
