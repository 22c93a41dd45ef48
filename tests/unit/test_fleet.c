// Placing, parting and joining trains.
#include "support/check.h"
#include "support/rig.h"

#define LOOP                                                           \
    "tracks:\n"                                                        \
    "- {id: west, points: [[0, 0], [500, 0]]}\n"                       \
    "- {id: main, points: [[500, 0], [900, 0]]}\n"                     \
    "- {id: loop, points: [[500, 0], [560, 5], [840, 5], [900, 0]]}\n" \
    "- {id: east, points: [[900, 0], [1500, 0]]}\n"

// Returns the error's name, or "".
static const char *try_spawn(const Rig *rig, const char *name, const char *run, double at_m,
                             uint32_t wagons) {
    TrainPlan plan = {(char *)name,
                      .front = cursor_at(rig->world->track, track_find_run(rig->world->track, run),
                                         at_m, FORWARD)};
    for (uint32_t i = 0; i < wagons; i++) {
        ARRAY_PUSH(&plan.consist, world_find_stock(rig->world, "wagon"));
    }
    Error error = {.name = ""};
    const TrainId id = fleet_spawn(rig->fleet, &plan, &error);
    assert_int_equal(ID_IS_NULL(id), *error.name != 0);
    ARRAY_FREE(&plan.consist);
    return error.name;
}

static void couple(const Rig *rig, const char *name, const char *other) {
    Error error = {0};
    fleet_couple(rig->fleet, rig_train(rig, name)->id, rig_train(rig, other)->id, &error);
    assert_string_equal(error.message, "");
}

static const char *uncouple(const Rig *rig, const char *name, uint32_t behind) {
    Error error = {0};
    const TrainId rear = fleet_uncouple(rig->fleet, rig_train(rig, name)->id, behind, &error);
    assert_string_equal(error.message, "");
    return fleet_train(rig->fleet, rear)->name;
}

// Where every vehicle is, by id. Each must be in exactly one train.
static void find_all(const Rig *rig, Vec2 *places, uint32_t count) {
    uint32_t seen = 0;
    FLEET_EACH (const Train, train, rig->fleet) {
        for (uint32_t i = 0; i < train->count; i++) {
            const uint32_t index = ID_INDEX(rig->fleet->vehicles.id[train->first + i]);
            assert_true(index < count && (seen >> index & 1) == 0);
            seen |= 1U << index;
            places[index] = rig_place(rig, train->name, i);
        }
    }
    assert_int_equal(seen, (1U << count) - 1);
    assert_int_equal(rig->fleet->vehicles.count, count);
}

static void assert_none_moved(const Rig *rig, const Vec2 *before, uint32_t count, double most_m) {
    Vec2 after[16] = {0};
    find_all(rig, after, count);
    for (uint32_t i = 0; i < count; i++) {
        assert_near(vec2_distance(before[i], after[i]), 0, most_m);
    }
}

TEST(a_train_needs_room_a_clear_track_and_a_name_of_its_own) {
    Rig rig = rig_create(LOOP RIG_STOCK);
    assert_string_equal(try_spawn(&rig, "T2", "main", 20, 5), "");
    assert_string_equal(try_spawn(&rig, "T2", "east", 300, 1), "name_taken");
    assert_string_equal(try_spawn(&rig, NULL, "west", 20, 2), "no_room");
    assert_string_equal(try_spawn(&rig, NULL, "west", 501, 1), "off_track");
    assert_string_equal(try_spawn(&rig, NULL, "east", 300, 0), "bad_consist");
    assert_string_equal(try_spawn(&rig, NULL, "west", 461, 1), "track_occupied");
    assert_string_equal(try_spawn(&rig, NULL, "main", 10, 1), "track_occupied");
    assert_string_equal(try_spawn(&rig, NULL, "loop", 25, 1), "track_occupied"); // foul of it
    assert_string_equal(try_spawn(&rig, NULL, "loop", 100, 1), "");
    assert_string_equal(try_spawn(&rig, NULL, "main", 32, 1), ""); // buffers touching
    assert_int_equal(rig_train(&rig, "T1")->count + rig_train(&rig, "T3")->count, 2);
    assert_int_equal(rig.fleet->vehicles.count, 7);
    rig_free(&rig);
}

TEST(a_train_may_not_lap_a_ring) {
    Rig rig =
        rig_create("tracks: [{id: ring, points: [[0, 0], [30, 8], [52, 30], [60, 60], [52, 90],\n"
                   "  [30, 112], [0, 120], [-30, 112], [-52, 90], [-60, 60], [-52, 30],\n"
                   "  [-30, 8], [0, 0]]}]\n" RIG_STOCK);
    assert_string_equal(try_spawn(&rig, NULL, "ring", 100, 32), "no_room");
    assert_string_equal(try_spawn(&rig, NULL, "ring", 100, 30), "");
    rig_free(&rig);
}

TEST(spawning_sets_the_switches_under_the_train) {
    Rig rig = rig_create(LOOP RIG_STOCK);
    assert_string_equal(try_spawn(&rig, NULL, "loop", 20, 5), "");
    const Legs *legs = &rig_train(&rig, "T1")->trail.legs;
    assert_true(
        track_path_is_set(rig.world->track, &rig.fleet->settings, legs->items[1], legs->items[0]));
    rig_free(&rig);
}

TEST(an_old_id_does_not_find_the_next_train_in_its_slot) {
    Rig rig = rig_create(LOOP RIG_STOCK);
    try_spawn(&rig, "A", "west", 100, 2);
    const TrainId old = rig_train(&rig, "A")->id;
    fleet_remove(rig.fleet, old);
    assert_null(fleet_find(rig.fleet, "A"));
    assert_string_equal(try_spawn(&rig, "A", "west", 100, 2), "");
    assert_int_equal(rig_train(&rig, "A")->id.n, old.n);
    assert_null(fleet_train(rig.fleet, old));
    rig_free(&rig);
}

// A's vehicles are 1 to 3, and B's 4 and 5. The gap of a metre lies across a turnout.
TEST(any_two_ends_couple_and_the_first_train_keeps_its_direction) {
    static const struct {
        const char *a;
        const char *b;
        uint32_t order[5];
    } cases[] = {
        {"at_m: 499.5", "at_m: 24.525", {4, 5, 1, 2, 3}},
        {"at_m: 499.5", "at_m: 0.5, facing: backward", {5, 4, 1, 2, 3}},
        {"at_m: 460.45, facing: backward", "at_m: 24.525", {1, 2, 3, 5, 4}},
        {"at_m: 460.45, facing: backward", "at_m: 0.5, facing: backward", {1, 2, 3, 4, 5}},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        Rig rig =
            rig_create(LOOP RIG_STOCK "trains:\n"
                                      "- {id: A, consist: [loco, wagon, wagon], track: west, %s}\n"
                                      "- {id: B, consist: [wagon, wagon], track: main, %s}",
                       cases[i].a, cases[i].b);
        Vec2 places[5] = {0};
        find_all(&rig, places, 5);
        couple(&rig, "A", "B");
        rig_run(&rig, 1);
        assert_none_moved(&rig, places, 5, 1e-6);
        const Train *train = rig_train(&rig, "A");
        for (uint32_t j = 0; j < 5; j++) {
            const uint32_t id = rig.fleet->vehicles.id[train->first + j].n;
            assert_int_equal(id, cases[i].order[j]);
            assert_int_equal(rig.fleet->vehicles.flipped[train->first + j],
                             id > 3 && (i == 1 || i == 2));
        }
        assert_near(train->ability.mass_kg, 240000, 0);
        rig_free(&rig);
    }
}

TEST(coupling_and_uncoupling_say_why_not) {
    Rig rig = rig_create(LOOP RIG_STOCK);
    try_spawn(&rig, "A", "west", 100, 2);
    try_spawn(&rig, "B", "west", 115, 1);
    const TrainId a = rig_train(&rig, "A")->id;
    Error error;
    assert_false(fleet_couple(rig.fleet, a, rig_train(&rig, "B")->id, &error));
    assert_string_equal(error.name, "too_far");
    assert_false(fleet_couple(rig.fleet, a, a, &error));
    assert_string_equal(error.name, "same_train");
    for (uint32_t behind = 0; behind <= 2; behind += 2) {
        assert_true(ID_IS_NULL(fleet_uncouple(rig.fleet, a, behind, &error)));
        assert_string_equal(error.name, "no_such_coupling");
    }
    rig_free(&rig);
}

// A locomotive at each end; every round is driven by the other one, and joined from the other side.
static void a_thousand_couplings_lose_no_wagon_and_move_none(void **state) {
    Rig rig = rig_create("physics: %s\n" LOOP RIG_STOCK "trains: [{id: A, track: main, at_m: 40,\n"
                         "  consist: [loco, {stock: wagon, count: 6}, loco]}]",
                         rig_model(state));
    Random random = {3};
    char name[NAME_SIZE] = "A";
    for (uint32_t round = 0; round < 1000; round++) {
        Vec2 places[8] = {0};
        find_all(&rig, places, 8);
        char rear[NAME_SIZE];
        text_store(rear, sizeof rear, uncouple(&rig, name, 1 + random_below(&random, 7)));
        assert_none_moved(&rig, places, 8, 1e-4);
        const double speed_kmh = round / 20 % 2 == 0 ? 3 : -3;
        rig_ask(&rig, name, speed_kmh, 0);
        rig_ask(&rig, rear, speed_kmh, 0);
        for (uint32_t tick = 0; tick < 12; tick++) {
            find_all(&rig, places, 8);
            rig_tick(&rig);
            assert_none_moved(&rig, places, 8, 2 * TICK_S);
        }
        find_all(&rig, places, 8);
        couple(&rig, round % 2 == 0 ? name : rear, round % 2 == 0 ? rear : name);
        assert_none_moved(&rig, places, 8, 1e-4);
        if (round % 2 != 0) {
            text_store(name, sizeof name, rear);
        }
        rig_run(&rig, 0.2);
    }
    assert_int_equal(rig.events.count, 0);
    assert_true(rig.fleet->vehicles.extent < 2000);
    rig_free(&rig);
}

static void a_kicked_wagon_rolls_on_while_the_locomotive_stops(void **state) {
    Rig rig = rig_create("physics: %s\n" RIG_LINE
                         "trains: [{id: A, consist: [shunter, van, van], track: line, at_m: 5000}]",
                         rig_model(state));
    rig_ask(&rig, "A", -14, 0);
    rig_run(&rig, 20);
    const char *kicked = uncouple(&rig, "A", 2);
    rig_ask(&rig, "A", 0, 0);
    rig_run_until_stopped(&rig, "A", 10);
    assert_true(rig_speed_mps(&rig, kicked, 0) < -3);
    assert_int_equal(rig.events.count, 0);
    rig_free(&rig);
}

static void throw_to(const Rig *rig, const char *from, const char *to, Direction direction) {
    const Track *track = rig->world->track;
    track_set_path(track, &rig->fleet->settings, leg_of(track_find_run(track, from), direction),
                   leg_of(track_find_run(track, to), direction));
}

static void drive_past(Rig *rig, double speed_kmh, double x_m) {
    rig_ask(rig, "A", speed_kmh, 0);
    while ((rig_place(rig, "A", 0).x - x_m) * speed_kmh < 0) {
        assert_true(rig->fleet->tick < 600ULL * TICK_HZ);
        rig_tick(rig);
    }
    rig_ask(rig, "A", 0, 0);
    rig_run_until_stopped(rig, "A", 20);
}

static void a_locomotive_runs_round_its_train_and_hauls_it_back(void **state) {
    Rig rig = rig_create("physics: %s\n" LOOP RIG_STOCK
                         "trains: [{id: A, consist: [loco, wagon, wagon], track: main, at_m: 200}]",
                         rig_model(state));
    const char *wagons = uncouple(&rig, "A", 1);
    drive_past(&rig, 25, 920);
    throw_to(&rig, "east", "loop", BACKWARD);
    throw_to(&rig, "loop", "west", BACKWARD);
    drive_past(&rig, -25, 480);
    throw_to(&rig, "west", "main", FORWARD);
    drive_past(&rig, 25, 590);
    drive_past(&rig, 2, 652.5);
    couple(&rig, "A", wagons);
    assert_int_equal(rig.fleet->vehicles.id[train_last(rig_train(&rig, "A"))].n, 1);
    drive_past(&rig, -25, 300);
    assert_near(rig_train(&rig, "A")->trail.length_m, 39, 1.5);
    assert_int_equal(rig.events.count, 0);
    rig_free(&rig);
}

TEST(the_hash_sees_the_cab_the_motion_and_the_couplings) {
    Rig rig = rig_create(LOOP RIG_STOCK);
    try_spawn(&rig, "A", "west", 100, 2);
    Train *train = rig_train(&rig, "A");
    float *const values[] = {&train->cab.loco_brake, &train->motion.power,
                             &rig.fleet->vehicles.strain_s[0], &rig.fleet->vehicles.cylinder[1]};
    for (uint32_t i = 0; i < COUNT_OF(values); i++) {
        const uint64_t before = rig_hash(&rig);
        *values[i] += 0.125f;
        assert_true(rig_hash(&rig) != before);
    }
    rig_free(&rig);
}

// One rig has every cab noticed before every tick, so none of its trains is passed over.
static void passing_over_idle_trains_changes_nothing(void **state) {
    Rig rigs[2];
    for (uint32_t i = 0; i < COUNT_OF(rigs); i++) {
        rigs[i] = rig_create("physics: %s\n" RIG_LINE RIG_STOCK "trains:\n"
                             "- {id: A, consist: [loco, wagon, wagon], track: line, at_m: 200}\n"
                             "- {id: B, consist: [wagon], track: line, at_m: 230}\n"
                             "- {id: C, consist: [loco, wagon], track: line, at_m: 2000}",
                             rig_model(state));
    }
    static const double speeds_kmh[] = {0, 5, 0, 0, -20, 0};
    for (uint32_t turn = 0; turn < COUNT_OF(speeds_kmh); turn++) {
        for (uint32_t i = 0; i < COUNT_OF(rigs); i++) {
            rig_ask(&rigs[i], "A", speeds_kmh[turn], 5);
            rig_ask(&rigs[i], "C", 8 * speeds_kmh[turn], 0);
            rig_cab(&rigs[i], "A")->horn_ticks = TICK_HZ;
        }
        for (uint32_t tick = 0; tick < 30 * TICK_HZ; tick++) {
            FLEET_EACH (const Train, train, rigs[0].fleet) {
                fleet_notice_cab(rigs[0].fleet, train);
            }
            rig_tick(&rigs[0]);
            rig_tick(&rigs[1]);
            assert_int_equal(rig_hash(&rigs[0]), rig_hash(&rigs[1]));
        }
    }
    assert_true(rig_train(&rigs[1], "B")->odometer_m > 0);
    assert_true(rig_train(&rigs[1], "A")->motion.asleep);
    rig_free(&rigs[0]);
    rig_free(&rigs[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_train_needs_room_a_clear_track_and_a_name_of_its_own),
        cmocka_unit_test(a_train_may_not_lap_a_ring),
        cmocka_unit_test(spawning_sets_the_switches_under_the_train),
        cmocka_unit_test(an_old_id_does_not_find_the_next_train_in_its_slot),
        cmocka_unit_test(any_two_ends_couple_and_the_first_train_keeps_its_direction),
        cmocka_unit_test(coupling_and_uncoupling_say_why_not),
        IN_BOTH_MODELS(a_thousand_couplings_lose_no_wagon_and_move_none),
        IN_BOTH_MODELS(a_kicked_wagon_rolls_on_while_the_locomotive_stops),
        IN_BOTH_MODELS(a_locomotive_runs_round_its_train_and_hauls_it_back),
        IN_BOTH_MODELS(passing_over_idle_trains_changes_nothing),
        cmocka_unit_test(the_hash_sees_the_cab_the_motion_and_the_couplings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
