// Saving and loading trains, at any tick and from any version.
#include "support/check.h"
#include "support/rig.h"

// A runs up a bank and through a turnout, B is shunted by C, and D runs into a buffer stop.
static Rig busy_rig(const char *model) {
    Rig rig = rig_create(
        "physics: %s\n"
        "tracks:\n"
        "- {id: main, points: [[0, 0, 0], [500, 10, 4], [1000, 0, 0]]}\n"
        "- {id: side, points: [[0, -100], [1000, 0]]}\n"
        "- {id: trunk, points: [[1000, 0], [9000, 0]]}\n"
        "- {id: yard, points: [[0, 200], [3000, 200]]}\n" RIG_STOCK "trains:\n"
        "- {id: A, consist: [loco, {stock: wagon, count: 12}], track: side, at_m: 900,\n"
        "   speed_kmh: 40}\n"
        "- {id: B, consist: [wagon, wagon], track: yard, at_m: 530, brakes: released}\n"
        "- {id: C, consist: [loco, wagon], track: yard, at_m: 500, speed_kmh: 8}\n"
        "- {id: D, consist: [loco, wagon, wagon], track: yard, at_m: 2950, speed_kmh: 70}\n"
        "- {id: E, consist: [loco, wagon], track: main, at_m: 300}\n"
        "- {id: gone, consist: [wagon], track: main, at_m: 100}",
        model);
    const Track *track = rig.world->track;
    track_set_path(track, &rig.fleet->settings, leg_of(track_find_run(track, "side"), FORWARD),
                   leg_of(track_find_run(track, "trunk"), FORWARD));
    fleet_remove(rig.fleet, rig_train(&rig, "gone")->id);
    rig_ask(&rig, "A", 60, 0);
    rig_ask(&rig, "C", 8, 0);
    return rig;
}

static Reel save(const Rig *rig) {
    Reel reel = {0};
    Error error;
    Archive *archive = archive_writer(&reel);
    fleet_archive(archive, rig->fleet);
    assert_true(archive_close(archive, &error));
    return reel;
}

static bool load(Rig *rig, const Reel *reel, bool is_current, Error *error) {
    fleet_free(rig->fleet);
    physics_free(rig->physics);
    rig->fleet = fleet_create(rig->world);
    rig->physics = physics_create(rig->world);
    Archive *archive = archive_reader(reel, is_current);
    fleet_archive(archive, rig->fleet);
    return archive_close(archive, error);
}

static void reload(Rig *rig, bool is_current) {
    Reel reel = save(rig);
    Error error = {0};
    load(rig, &reel, is_current, &error);
    assert_string_equal(error.message, "");
    ARRAY_FREE(&reel);
}

static void play_tick(Rig *rig, uint32_t tick) {
    Error error;
    if (tick == 600) {
        assert_false(ID_IS_NULL(fleet_uncouple(rig->fleet, rig_train(rig, "A")->id, 7, &error)));
    } else if (tick == 700) {
        rig_ask(rig, "E", 20, 0);
    } else if (tick == 900) {
        rig_ask(rig, "C", 0, 0);
    }
    rig_tick(rig);
}

static void loading_at_every_tick_changes_nothing(void **state) {
    Rig steady = busy_rig(rig_model(state));
    Rig stopping = busy_rig(rig_model(state));
    for (uint32_t tick = 0; tick < 1500; tick++) {
        reload(&stopping, true);
        play_tick(&steady, tick);
        play_tick(&stopping, tick);
        assert_int_equal(rig_hash(&stopping), rig_hash(&steady));
    }
    assert_true(rig_train(&stopping, "D")->wrecked);
    assert_int_equal(stopping.events.count, 1);
    rig_free(&steady);
    rig_free(&stopping);
}

static void another_version_runs_on_from_the_facts(void **state) {
    Rig steady = busy_rig(rig_model(state));
    Rig upgraded = busy_rig(rig_model(state));
    for (uint32_t tick = 0; tick < 2400; tick++) {
        if (tick == 1000) {
            reload(&upgraded, false);
        }
        play_tick(&steady, tick);
        play_tick(&upgraded, tick);
    }
    FLEET_EACH (const Train, train, steady.fleet) {
        const Train *twin = rig_train(&upgraded, train->name);
        assert_true(train_id_equal(twin->id, train->id) && twin->wrecked == train->wrecked);
        assert_near(twin->odometer_m, train->odometer_m, 0.5 + 0.03 * train->odometer_m);
        assert_near(upgraded.fleet->vehicles.damage[twin->first],
                    steady.fleet->vehicles.damage[train->first], 0);
    }
    assert_int_equal(upgraded.events.count, 1);
    rig_free(&steady);
    rig_free(&upgraded);
}

static void a_damaged_save_is_refused_or_runs(void **state) {
    Rig rig = busy_rig(rig_model(state));
    rig_run(&rig, 2.7);
    Reel reel = save(&rig);
    Random random = {1};
    uint32_t refused = 0;
    for (uint32_t i = 0; i < reel.count; i += 7) {
        const uint8_t kept = reel.items[i];
        reel.items[i] ^= (uint8_t)(1 + random_below(&random, UINT8_MAX));
        Error error;
        if (load(&rig, &reel, i % 5 != 0, &error)) {
            rig_run(&rig, 0.1);
        } else {
            assert_string_equal(error.name, "damaged_save");
            refused++;
        }
        reel.items[i] = kept;
    }
    assert_true(refused > reel.count / 70);
    ARRAY_FREE(&reel);
    rig_free(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODELS(loading_at_every_tick_changes_nothing),
        IN_BOTH_MODELS(another_version_runs_on_from_the_facts),
        IN_BOTH_MODELS(a_damaged_save_is_refused_or_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
