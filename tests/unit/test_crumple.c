// Crash frames: what an impact does to the shape of each vehicle.
#include "support/check.h"
#include "support/rig.h"

#define FRONT_SECTION 0
#define REAR_SECTION (DENT_SECTIONS - 1)

// A runs head on into B, which stands with its brakes off.
static Rig crash(const char *model, const char *consist, double speed_kmh) {
    Rig rig = rig_create("physics: %s\n" RIG_LINE RIG_STOCK "trains:\n"
                         "- {id: A, consist: %s, track: line, at_m: 5000, speed_kmh: %g}\n"
                         "- {id: B, consist: %s, track: line, at_m: 5000.5, facing: backward,\n"
                         "   brakes: released}",
                         model, consist, speed_kmh, consist);
    for (uint32_t tick = 0; tick < TICK_HZ && rig.events.count == 0; tick++) {
        rig_tick(&rig);
    }
    return rig;
}

static uint32_t row_of(const Rig *rig, const char *name, uint32_t vehicle) {
    return rig_train(rig, name)->first + vehicle;
}

static float damage_of(const Rig *rig, const char *name, uint32_t vehicle) {
    return rig->fleet->vehicles.damage[row_of(rig, name, vehicle)];
}

// The mean over a section's corners, along the vehicle.
static double shift_m(const Rig *rig, const char *name, uint32_t vehicle, uint32_t section) {
    const Dents *dents = fleet_dents(rig->fleet, row_of(rig, name, vehicle));
    double sum_m = 0;
    for (uint32_t corner = 0; dents != NULL && corner < DENT_CORNERS; corner++) {
        sum_m += dents->steps[section * DENT_CORNERS + corner][0] * DENT_STEP_M;
    }
    return sum_m / DENT_CORNERS;
}

static uint32_t frames_running(const Rig *rig) {
    uint32_t running = 0;
    ARRAY_EACH (const Damage, damage, &rig->fleet->damages) {
        running += damage->frame != NULL;
    }
    return running;
}

static const char *const consists[] = {"[tram]", "[plank_wagon]", "[coach]",
                                       "[loco, {stock: wagon, count: 5}]",
                                       "[diesel, {stock: hopper, count: 100}]"};

static void damage_is_zero_at_5_kmh_and_grows_with_speed(void **state) {
    for (uint32_t i = 0; i < COUNT_OF(consists); i++) {
        Rig rig = crash(rig_model(state), consists[i], 5);
        rig_run(&rig, 2);
        assert_int_equal(rig.events.count + rig.fleet->damages.count, 0);
        assert_near(damage_of(&rig, "A", 0), 0, 0);
        rig_free(&rig);

        float lesser = 0;
        double shallower_m = -1;
        for (const double *kmh = (const double[]){20, 50, 100, 0}; *kmh > 0; kmh++) {
            rig = crash(rig_model(state), consists[i], *kmh);
            rig_run(&rig, 3);
            const double depth_m = -shift_m(&rig, "A", 0, FRONT_SECTION);
            assert_true(damage_of(&rig, "A", 0) > lesser + 0.005f && depth_m > shallower_m);
            lesser = damage_of(&rig, "A", 0);
            shallower_m = depth_m;
            rig_free(&rig);
        }
    }
}

// Frames are cut off at 4 s, so by 3 s they have come to rest of themselves.
TEST(frames_settle_and_keep_a_bodys_shape_up_to_400_kmh) {
    for (uint32_t i = 0; i < COUNT_OF(consists) * 5; i++) {
        Rig rig = crash("realistic", consists[i / 5], 80 * (i % 5 + 1));
        assert_true(frames_running(&rig) >= 2);
        rig_run(&rig, 3);
        assert_int_equal(frames_running(&rig), 0);
        const double bay_m = fleet_stock(rig.fleet, row_of(&rig, "A", 0))->shape.length_m / 5;
        for (uint32_t section = 0; section < REAR_SECTION; section++) {
            assert_true(shift_m(&rig, "A", 0, section + 1) - shift_m(&rig, "A", 0, section) <
                        bay_m);
        }
        assert_true(damage_of(&rig, "A", 0) > 0.1f && damage_of(&rig, "A", 0) < 1);
        rig_free(&rig);
    }
}

// Equal trains at 50 km/h: about 1.5 MJ into the locomotive, which bears 1.6 MN as it crumples.
TEST(the_struck_end_goes_in_and_vehicles_further_back_take_less) {
    Rig rig = crash("realistic", "[loco, {stock: wagon, count: 19}, loco]", 50);
    rig_run(&rig, 3);
    assert_near(shift_m(&rig, "A", 0, FRONT_SECTION), -0.9, 0.4);
    assert_near(shift_m(&rig, "A", 0, REAR_SECTION), 0, 0);
    assert_true(damage_of(&rig, "A", 1) > damage_of(&rig, "A", 2));
    assert_true(damage_of(&rig, "A", 2) > damage_of(&rig, "A", 4));
    assert_null(fleet_dents(rig.fleet, row_of(&rig, "A", 15)));
    assert_true(rig.fleet->damages.count < 20);
    rig_free(&rig);

    rig = rig_create(RIG_LINE RIG_STOCK "trains: [{id: A, consist: [loco, wagon], track: line,\n"
                                        "          at_m: 40, speed_kmh: -50}]");
    rig_run(&rig, 4);
    assert_true(shift_m(&rig, "A", 1, REAR_SECTION) > 0.3);
    assert_near(shift_m(&rig, "A", 1, FRONT_SECTION), 0, 0);
    rig_free(&rig);
}

// B stands across the diamond facing north, so A, from the west, strikes its left side.
TEST(a_blow_from_the_side_dents_that_side) {
    Rig rig = rig_create("tracks:\n"
                         "- {id: west, points: [[-500, 0], [0, 0]]}\n"
                         "- {id: east, points: [[0, 0], [500, 0]]}\n"
                         "- {id: south, points: [[0, -500], [0, 0]]}\n"
                         "- {id: north, points: [[0, 0], [0, 500]]}\n" RIG_STOCK "trains:\n"
                         "- {id: A, consist: [loco], track: west, at_m: 480, speed_kmh: 60}\n"
                         "- {id: B, consist: [wagon], track: north, at_m: 6}");
    rig_run(&rig, 4);
    const Dents *dents = fleet_dents(rig.fleet, row_of(&rig, "B", 0));
    assert_true(dents_displace(dents, 12, (Vec3){0, 1.5, 2}).y < 1.2);
    assert_near(dents_displace(dents, 12, (Vec3){0, -1.5, 2}).y, -1.5, 0);
    assert_near(dents_displace(dents, 12, (Vec3){6, 1.5, 2}).y, 1.5, 0.15);
    assert_true(shift_m(&rig, "A", 0, FRONT_SECTION) < -0.1);
    rig_free(&rig);
}

TEST(a_second_blow_adds_to_the_first_and_rerailing_repairs_both) {
    Rig rig = rig_create(RIG_LINE RIG_STOCK
                         "trains:\n"
                         "- {id: A, consist: [wagon], track: line, at_m: 995, speed_kmh: 60}\n"
                         "- {id: B, consist: [loco], track: line, at_m: 1015}\n"
                         "- {id: C, consist: [loco], track: line, at_m: 970, speed_kmh: 60}");
    rig_run(&rig, 0.9);
    const float once = damage_of(&rig, "A", 0);
    rig_run(&rig, 4);
    assert_int_equal(rig.events.count, 2);
    assert_true(once > 0 && damage_of(&rig, "A", 0) > once + 0.1);
    assert_true(shift_m(&rig, "A", 0, FRONT_SECTION) < -0.2 &&
                shift_m(&rig, "A", 0, REAR_SECTION) > 0.2);

    Error error;
    const uint32_t edition = rig_train(&rig, "A")->dents_revision;
    assert_true(fleet_rerail(rig.fleet, rig_train(&rig, "A")->id, NULL, NULL, &error));
    assert_null(fleet_dents(rig.fleet, row_of(&rig, "A", 0)));
    assert_true(rig_train(&rig, "A")->dents_revision > edition);
    fleet_remove(rig.fleet, rig_train(&rig, "B")->id);
    assert_int_equal(rig.fleet->damages.count, 1);
    rig_free(&rig);
}

TEST(a_wreck_that_is_uncoupled_goes_on_crumpling) {
    Rig whole = crash("realistic", consists[3], 100);
    Rig parted = crash("realistic", consists[3], 100);
    Error error;
    const TrainId rear = fleet_uncouple(parted.fleet, rig_train(&parted, "A")->id, 1, &error);
    rig_run(&whole, 3);
    rig_run(&parted, 3);
    assert_near(damage_of(&parted, fleet_train(parted.fleet, rear)->name, 0),
                damage_of(&whole, "A", 1), 0);
    rig_free(&whole);
    rig_free(&parted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODELS(damage_is_zero_at_5_kmh_and_grows_with_speed),
        cmocka_unit_test(frames_settle_and_keep_a_bodys_shape_up_to_400_kmh),
        cmocka_unit_test(the_struck_end_goes_in_and_vehicles_further_back_take_less),
        cmocka_unit_test(a_blow_from_the_side_dents_that_side),
        cmocka_unit_test(a_second_blow_adds_to_the_first_and_rerailing_repairs_both),
        cmocka_unit_test(a_wreck_that_is_uncoupled_goes_on_crumpling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
