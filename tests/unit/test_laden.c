// What a load does to a train, against theory.
#include "support/check.h"
#include "support/rig.h"

#define LOAD_KG 60000.0
#define WAGONS 4

// An 80 t locomotive with 240 kN up to 20 km/h, and four wagons of 20 t.
static Rig with_load(const char *body, Goods goods, const char *train) {
    Rig rig = rig_create(
        RIG_LINE
        "adhesion: ideal\n" RIG_STOCK
        "- {id: truck, length_m: 12, mass_t: 20, capacity_t: 60, body: %s, rotating_mass: 1.1,\n"
        "   resistance_n: [300, 0, 0], brake_kn: 20, brake_fill_s: 4}\n"
        "trains: [{id: A, consist: [loco, {stock: truck, count: 4}], track: line, at_m: 1000, %s}]",
        body, train);
    for (uint32_t i = 1; goods != GOODS_NONE && i <= WAGONS; i++) {
        fleet_set_load(rig.fleet, rig_train(&rig, "A"), i, goods, load_steps(LOAD_KG));
    }
    return rig;
}

// A load does not rotate, and rolls as hard for each tonne as its wagon.
static double inertia_kg(double load_kg) {
    return 80000 + WAGONS * (20000 * 1.1 + load_kg);
}

static double rolling_n(double load_kg) {
    return WAGONS * 300 * (20000 + load_kg) / 20000;
}

static void check_acceleration(Goods goods, double load_kg) {
    Rig rig = with_load("hopper", goods, "brakes: released");
    rig_cab(&rig, "A")->throttle = 0.2f;
    rig_run(&rig, 6);
    const double before_mps = rig_speed_mps(&rig, "A", 2);
    rig_run(&rig, 10);
    const double expected_mps2 = (0.2 * 240e3 - rolling_n(load_kg)) / inertia_kg(load_kg);
    assert_near((rig_speed_mps(&rig, "A", 2) - before_mps) / 10, expected_mps2,
                0.01 * expected_mps2);
    assert_near(rig_train(&rig, "A")->ability.mass_kg, 160000 + WAGONS * load_kg, 0);
    rig_free(&rig);
}

TEST(a_loaded_train_accelerates_by_its_whole_mass) {
    check_acceleration(GOODS_NONE, 0);
    check_acceleration(GOODS_COAL, LOAD_KG);
}

// The brakes come on evenly in 4 s, which is as if in full after 2 s, less a·t²/24. The pipe adds
// the time to the train's middle.
static void check_stop(const char *body, Goods goods, double load_kg, double wagon_brake_n) {
    Rig rig = with_load(body, goods, "brakes: released, speed_kmh: 72");
    rig_cab(&rig, "A")->brake = 1;
    rig_run_until_stopped(&rig, "A", 120);
    const double brake_mps2 = (0.9 * 80000 + WAGONS * wagon_brake_n) / inertia_kg(load_kg);
    const double rolling_mps2 = rolling_n(load_kg) / inertia_kg(load_kg);
    const double whole_mps2 = brake_mps2 + rolling_mps2;
    const double lag_s = (2 + 30 / BRAKE_PIPE_MPS) * brake_mps2 / whole_mps2;
    const double expected_m = 20 * lag_s + 20 * 20 / (2 * whole_mps2) - brake_mps2 * 16 / 24;
    assert_near(rig_train(&rig, "A")->odometer_m, expected_m, 0.01 * expected_m);
    rig_free(&rig);
}

TEST(a_wagon_brakes_for_half_of_its_load_and_a_coach_for_all) {
    check_stop("hopper", GOODS_NONE, 0, 20e3);
    check_stop("hopper", GOODS_COAL, LOAD_KG, 20e3 * (20 + 60 / 2.0) / 20);
    check_stop("coach", GOODS_PASSENGERS, LOAD_KG, 20e3 * (20 + 60) / 20);
}

TEST(a_load_stays_with_its_wagon) {
    Rig rig = with_load("hopper", GOODS_NONE, "brakes: applied");
    Error error;
    const TrainId front = rig_train(&rig, "A")->id;
    fleet_set_load(rig.fleet, rig_train(&rig, "A"), 3, GOODS_STONE, load_steps(LOAD_KG));
    const TrainId rear = fleet_uncouple(rig.fleet, front, 2, &error);
    assert_near(fleet_train(rig.fleet, front)->ability.mass_kg, 100000, 0);
    assert_near(fleet_train(rig.fleet, rear)->ability.mass_kg, 60000 + LOAD_KG, 0);
    assert_true(fleet_couple(rig.fleet, front, rear, &error));
    assert_int_equal(rig.fleet->vehicles.goods[rig_train(&rig, "A")->first + 3], GOODS_STONE);
    rig_free(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_train_accelerates_by_its_whole_mass),
        cmocka_unit_test(a_wagon_brakes_for_half_of_its_load_and_a_coach_for_all),
        cmocka_unit_test(a_load_stays_with_its_wagon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
