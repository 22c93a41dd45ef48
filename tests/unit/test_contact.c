// Contact between trains, and accidents, in both models.
#include "support/check.h"
#include "support/rig.h"

#include <stdio.h>

#define TURNOUT                                      \
    "tracks:\n"                                      \
    "- {id: main, points: [[0, 0], [1000, 0]]}\n"    \
    "- {id: side, points: [[0, -100], [1000, 0]]}\n" \
    "- {id: trunk, points: [[1000, 0], [3000, 0]]}\n"

// The last two cross with no junction.
#define CROSSINGS                                  \
    "tracks:\n"                                    \
    "- {id: west, points: [[-500, 0], [0, 0]]}\n"  \
    "- {id: east, points: [[0, 0], [5000, 0]]}\n"  \
    "- {id: south, points: [[0, -500], [0, 0]]}\n" \
    "- {id: north, points: [[0, 0], [0, 5000]]}\n" \
    "- {id: over, points: [[200, -500], [200, 5000]]}\n"

static void assert_accident(const Rig *rig, EventKind kind, const char *cause) {
    assert_int_equal(rig->events.count, 1);
    assert_int_equal(rig->events.items[0].kind, kind);
    assert_string_equal(rig->events.items[0].cause, cause);
    const Train *train = fleet_train(rig->fleet, rig->events.items[0].train);
    assert_true(train->wrecked && train_is_stopped(rig->fleet, train));
}

static double front_x_m(const Rig *rig, const char *name) {
    return cursor_pose(rig->world->track, NULL, trail_front(&rig_train(rig, name)->trail)).at.x;
}

// 80 t at 2 m/s meets 40 t at rest: j = 1.35 * 2 / (1/80 + 1/40) = 72 kN s.
static void free_wagons_keep_their_momentum(void **state) {
    Rig rig =
        rig_create("physics: %s\n" RIG_LINE RIG_STOCK "- {id: full, like: wagon, mass_t: 80}\n"
                   "trains:\n"
                   "- {id: A, consist: [full], track: line, at_m: 100, speed_kmh: 7.2}\n"
                   "- {id: B, consist: [wagon], track: line, at_m: 114, brakes: released}",
                   rig_model(state));
    rig_run(&rig, 2.5);
    assert_near(rig_speed_mps(&rig, "A", 0), 1.1, 1e-4);
    assert_near(rig_speed_mps(&rig, "B", 0), 1.8, 1e-4);
    assert_near(rig_momentum_n_s(&rig), 160000, 16);
    assert_int_equal(rig.events.count, 0);
    rig_free(&rig);
}

static void rakes_keep_their_momentum(void **state) {
    Rig rig = rig_create(
        "physics: %s\n" RIG_LINE RIG_STOCK "trains:\n"
        "- {id: A, consist: [{stock: wagon, count: 4}], track: line, at_m: 100, speed_kmh: 12}\n"
        "- {id: B, consist: [wagon], track: line, at_m: 112.5, brakes: released}\n"
        "- {id: C, consist: [wagon, wagon], track: line, at_m: 136.6, brakes: released}",
        rig_model(state));
    const double momentum_n_s = rig_momentum_n_s(&rig);
    rig_run(&rig, 2.9);
    assert_near(rig_momentum_n_s(&rig), momentum_n_s, 1e-4 * momentum_n_s);
    assert_true(rig_speed_mps(&rig, "C", 0) > 1);
    rig_free(&rig);
}

static void a_gentle_touch_pushes_a_row_of_loose_wagons(void **state) {
    Rig rig = rig_create("physics: %s\n" RIG_LINE RIG_STOCK
                         "trains: [{id: A, consist: [wagon, loco], track: line, at_m: 100}]",
                         rig_model(state));
    TrainPlan plan = {.consist = {(StockId[]){world_find_stock(rig.world, "wagon")}, 1, 1}};
    Error error;
    for (uint32_t i = 1; i <= 8; i++) {
        plan.front = cursor_at(rig.world->track, (RunId){1}, 100 + 12.5 * i, FORWARD);
        assert_false(ID_IS_NULL(fleet_spawn(rig.fleet, &plan, &error)));
    }
    rig_ask(&rig, "A", 6, 0);
    for (uint32_t tick = 0; tick < 60 * TICK_HZ; tick++) {
        rig_tick(&rig);
        for (uint32_t i = 1; i <= 8; i++) {
            const Train *behind = &rig.fleet->trains.items[i - 1];
            assert_true(behind[1].trail.front_m - 12 - behind->trail.front_m > -0.05);
        }
    }
    assert_true(rig_train(&rig, "T8")->travel_m > 30);
    assert_int_equal(rig.events.count, 0);
    rig_free(&rig);
}

TEST(a_braked_wagon_does_not_creep_under_a_push_that_it_can_hold) {
    Rig rig = rig_create(RIG_LINE RIG_STOCK
                         "trains:\n"
                         "- {id: A, consist: [loco], track: line, at_m: 100, brakes: released}\n"
                         "- {id: B, consist: [wagon], track: line, at_m: 112}");
    rig_cab(&rig, "A")->throttle = 0.1f; // 24 kN against 36
    rig_run(&rig, 600);
    assert_near(rig_train(&rig, "B")->odometer_m, 0, 0);
    assert_near(rig_train(&rig, "A")->odometer_m, 0, 1e-4);
    rig_free(&rig);
}

static void nothing_passes_through_head_on(void **state) {
    for (uint32_t i = 0; i < 40; i++) {
        const double speed_kmh = i % 2 == 0 ? 400 : 20 + 9 * i;
        Rig rig = rig_create(
            "physics: %s\n" RIG_LINE RIG_STOCK "- {id: trolley, length_m: 1.5, mass_t: 1}\n"
            "trains:\n"
            "- {id: A, consist: [trolley], track: line, at_m: 500, speed_kmh: %g}\n"
            "- {id: B, consist: [loco], track: line, at_m: %g, facing: backward, speed_kmh: %g}",
            rig_model(state), speed_kmh, 500.1 + i * i * 0.07, speed_kmh);
        rig_run(&rig, 10);
        assert_accident(&rig, EVENT_COLLISION, "head_on");
        assert_near(front_x_m(&rig, "B") - front_x_m(&rig, "A"), 0, 0.001);
        rig_free(&rig);
    }
}

// The three are not coupled, and the first is thrown off by the turnout.
static void a_train_close_behind_a_derailment_runs_into_it(void **state) {
    Rig rig = rig_create("physics: %s\n" TURNOUT RIG_STOCK "trains:\n"
                         "- {id: C, consist: [loco], track: side, at_m: 870, speed_kmh: 400}\n"
                         "- {id: A, consist: [loco], track: side, at_m: 900, speed_kmh: 400}\n"
                         "- {id: B, consist: [loco], track: side, at_m: 885, speed_kmh: 400}",
                         rig_model(state));
    rig_run(&rig, 3);
    assert_int_equal(rig.events.count, 3);
    assert_near(vec2_distance(rig_place(&rig, "A", 0), rig_place(&rig, "B", 0)), 15, 0.1);
    assert_near(vec2_distance(rig_place(&rig, "B", 0), rig_place(&rig, "C", 0)), 15, 0.1);
    rig_free(&rig);
}

static void a_wreck_blocks_the_line_until_it_is_rerailed(void **state) {
    Rig rig =
        rig_create("physics: %s\n" TURNOUT RIG_STOCK "trains:\n"
                   "- {id: A, consist: [loco, wagon], track: main, at_m: 900, speed_kmh: 60}\n"
                   "- {id: B, consist: [loco, wagon], track: trunk, at_m: 27.1}",
                   rig_model(state));
    rig_run(&rig, 10);
    assert_accident(&rig, EVENT_COLLISION, "rear_end");
    assert_near(rig.events.items[0].speed_mps, 60 / KMH_PER_MPS, 0.1);
    assert_true(rig.fleet->vehicles.damage[0] > rig.fleet->vehicles.damage[1]);
    Train *struck = rig_train(&rig, "B");
    rig_ask(&rig, "B", 20, 0);
    rig_run(&rig, 10);
    assert_near(struck->odometer_m, 0, 0);

    Error error;
    assert_true(fleet_rerail(rig.fleet, struck->id, NULL, NULL, &error));
    assert_false(fleet_rerail(rig.fleet, struck->id, NULL, NULL, &error));
    assert_near(rig.fleet->vehicles.damage[train_last(struck)], 0, 0);
    rig_ask(&rig, "B", 20, 0);
    rig_run(&rig, 20);
    assert_true(struck->travel_m > 40);
    rig_free(&rig);
}

static void a_buffer_stop_holds_or_wrecks_either_end(void **state) {
    static const double speeds_kmh[] = {5, -5, 12, -12, 30, -400};
    for (uint32_t i = 0; i < COUNT_OF(speeds_kmh); i++) {
        Rig rig =
            rig_create("physics: %s\ntracks: [{id: stub, points: [[0, 0], [150, 0]]}]\n" RIG_STOCK
                       "trains: [{id: A, consist: [loco, {stock: wagon, count: 9}],\n"
                       "          track: stub, at_m: 140, speed_kmh: %g}]",
                       rig_model(state), speeds_kmh[i]);
        rig_ask(&rig, "A", speeds_kmh[i], 0);
        rig_run(&rig, 120);
        const Trail *trail = &rig_train(&rig, "A")->trail;
        assert_near(speeds_kmh[i] > 0 ? 150 - trail->front_m : trail->front_m - trail->length_m, 0,
                    0.1);
        assert_near(trail->length_m, train_length_m(rig.fleet, rig_train(&rig, "A")), 0.01);
        if (fabs(speeds_kmh[i]) > 16) {
            assert_accident(&rig, EVENT_COLLISION, "buffer_stop");
        } else {
            assert_int_equal(rig.events.count, 0);
        }
        rig_free(&rig);
    }
}

// At 1 in 10 the two tracks are a vehicle's width apart 30 m from the points.
static void a_train_that_stands_foul_of_a_turnout_is_hit_from_the_side(void **state) {
    static const struct {
        double short_of_points_m;
        double speed_kmh;
    } cases[] = {{10, 40}, {10, 400}, {10, 3}, {45, 40}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        Rig rig =
            rig_create("physics: %s\n" TURNOUT RIG_STOCK "trains:\n"
                       "- {id: A, consist: [loco], track: main, at_m: 900, speed_kmh: %g}\n"
                       "- {id: B, consist: [wagon, wagon], track: side, at_m: %g}",
                       rig_model(state), cases[i].speed_kmh, 1005 - cases[i].short_of_points_m);
        rig_ask(&rig, "A", cases[i].speed_kmh, 0);
        rig_run(&rig, 150);
        if (cases[i].short_of_points_m > 30) {
            assert_true(front_x_m(&rig, "A") > 1100);
        } else {
            assert_near(front_x_m(&rig, "A"), 970, 6);
        }
        if (cases[i].short_of_points_m < 30 && cases[i].speed_kmh > 6) {
            assert_accident(&rig, EVENT_COLLISION, "sideways");
        } else {
            assert_int_equal(rig.events.count, 0);
        }
        rig_free(&rig);
    }
}

static void a_diamond_is_shared_and_a_flyover_is_not(void **state) {
    Rig rig = rig_create("physics: %s\n" CROSSINGS RIG_STOCK "trains:\n"
                         "- {id: A, consist: [{stock: wagon, count: 30}], track: east, at_m: 300}\n"
                         "- {id: B, consist: [loco], track: south, at_m: 300, speed_kmh: 400}\n"
                         "- {id: C, consist: [loco], track: over, at_m: 300, speed_kmh: 100}",
                         rig_model(state));
    rig_run(&rig, 20);
    assert_accident(&rig, EVENT_COLLISION, "sideways");
    assert_near(rig_place(&rig, "B", 0).y, -10, 1);
    assert_true(rig_train(&rig, "A")->wrecked);
    assert_true(rig_place(&rig, "C", 0).y > 100);
    rig_free(&rig);
}

// Writes the points of an arc about the origin.
static void arc_points(char *text, double radius_m, int32_t from_deg, int32_t to_deg) {
    for (int32_t degrees = from_deg; degrees <= to_deg; degrees += 5) {
        const Vec2 at = vec2_scale(vec2_at_angle(degrees * RAD_PER_DEG), radius_m);
        text += sprintf(text, "[%.3f, %.3f], ", at.x, at.y);
    }
}

// The line crosses itself on a diamond after a loop of 670 m.
static void a_long_train_runs_into_its_own_side(void **state) {
    char points[2048];
    arc_points(points, 100, -90, 180);
    for (uint32_t wagons = 50; wagons <= 60; wagons += 10) {
        Rig rig = rig_create("physics: %s\ntracks:\n"
                             "- {id: in, points: [[-2000, -100], [-100, -100]]}\n"
                             "- {id: loop, points: [[-100, -100], %s [-100, -100]]}\n"
                             "- {id: out, points: [[-100, -100], [-100, -3000]]}\n" RIG_STOCK
                             "trains: [{id: A, consist: [loco, {stock: wagon, count: %u}],\n"
                             "          track: in, at_m: 1800, speed_kmh: 30}]",
                             rig_model(state), points, wagons);
        rig_ask(&rig, "A", 30, 0);
        rig_run(&rig, 200);
        if (wagons * 12 > 670) {
            assert_accident(&rig, EVENT_COLLISION, "own_tail");
        } else {
            assert_int_equal(rig.events.count, 0);
        }
        rig_free(&rig);
    }
}

// On 100 m, 6 m/s² is reached at 88 km/h, and the limit that the railway is given is 55.
static void gross_overspeed_in_a_curve_derails(void **state) {
    char points[2048];
    arc_points(points, 100, -90, 90);
    for (uint32_t speed_kmh = 84; speed_kmh <= 92; speed_kmh += 8) {
        Rig rig = rig_create(
            "physics: %s\n"
            "tracks: [{id: bend, points: [[-500, -100], %s [-5000, 100]]}]\n" RIG_STOCK
            "trains: [{id: A, consist: [loco, wagon], track: bend, at_m: 400, speed_kmh: %u}]",
            rig_model(state), points, speed_kmh);
        const CurveLimitList limits = curves_limits(&rig.fleet->curves, (RunId){1});
        assert_near(limits.items[0].speed_mps * KMH_PER_MPS, 55, 1e-6);
        rig_run(&rig, 30);
        if (speed_kmh > 88) {
            assert_accident(&rig, EVENT_DERAILMENT, "overspeed");
        } else {
            assert_int_equal(rig.events.count, 0);
        }
        rig_free(&rig);
    }
}

// The anchor stops dead, and what follows it runs on by 4.6 m in one tick.
TEST(vehicles_that_are_driven_into_one_another_are_crushed) {
    Rig rig = rig_create("tracks: [{id: line, points: [[0, 0], [5000, 0]]}]\n"
                         "stock:\n"
                         "- {id: anchor, length_m: 2, mass_t: 1, resistance_n: [1e9, 0, 0]}\n"
                         "- {id: cart, length_m: 2, mass_t: 1}\n"
                         "trains: [{id: A, consist: [anchor, cart], track: line, at_m: 900, "
                         "speed_kmh: 1000}]");
    rig_run(&rig, 1);
    assert_accident(&rig, EVENT_DERAILMENT, "crushed");
    assert_near(vec2_distance(rig_place(&rig, "A", 0), rig_place(&rig, "A", 1)), 2, 1e-6);
    rig_free(&rig);
}

static void running_through_a_switch_derails(void **state) {
    Rig rig =
        rig_create("physics: %s\n" TURNOUT RIG_STOCK
                   "trains: [{id: A, consist: [loco], track: side, at_m: 950, speed_kmh: 20}]",
                   rig_model(state));
    rig_run(&rig, 20);
    assert_accident(&rig, EVENT_DERAILMENT, "switch_run_through");
    assert_near(front_x_m(&rig, "A"), 1000, 0.2);
    Error error;
    assert_true(fleet_rerail(rig.fleet, rig_train(&rig, "A")->id, NULL, NULL, &error));
    rig_ask(&rig, "A", 20, 0);
    rig_run(&rig, 20);
    rig_ask(&rig, "A", -20, 0);
    rig_run(&rig, 60);
    assert_true(rig_place(&rig, "A", 0).y < -5); // the switch now lies its way
    assert_int_equal(rig.events.count, 1);
    rig_free(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODELS(free_wagons_keep_their_momentum),
        IN_BOTH_MODELS(rakes_keep_their_momentum),
        IN_BOTH_MODELS(a_gentle_touch_pushes_a_row_of_loose_wagons),
        cmocka_unit_test(a_braked_wagon_does_not_creep_under_a_push_that_it_can_hold),
        IN_BOTH_MODELS(nothing_passes_through_head_on),
        IN_BOTH_MODELS(a_train_close_behind_a_derailment_runs_into_it),
        IN_BOTH_MODELS(a_wreck_blocks_the_line_until_it_is_rerailed),
        IN_BOTH_MODELS(a_buffer_stop_holds_or_wrecks_either_end),
        IN_BOTH_MODELS(a_train_that_stands_foul_of_a_turnout_is_hit_from_the_side),
        IN_BOTH_MODELS(a_diamond_is_shared_and_a_flyover_is_not),
        IN_BOTH_MODELS(a_long_train_runs_into_its_own_side),
        IN_BOTH_MODELS(gross_overspeed_in_a_curve_derails),
        cmocka_unit_test(vehicles_that_are_driven_into_one_another_are_crushed),
        IN_BOTH_MODELS(running_through_a_switch_derails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
