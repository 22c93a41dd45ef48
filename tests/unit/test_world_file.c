#include "load/builtin/worlds.h"
#include "load/report/report.h"
#include "support/check.h"
#include "support/worlds.h"

#define LINE "railhead: 1\ntracks: [{id: a, points: [[0, 0], [1000, 0]]}]\n"

static const char two_stations[] =
    "railhead: 1\n"
    "name: Two stations\n"
    "physics: arcade\n"
    "adhesion: wet\n"
    "protection: false\n"
    "tracks:\n"
    "  - {id: west, points: [[0, 0], [2000, 0]], speed_limit_kmh: 90}\n"
    "  - {id: main, points: [[2000, 0], [2800, 0]]}\n"
    "  - {id: loop, points: [[2000, 0], [2100, 5], [2700, 5], [2800, 0]]}\n"
    "  - {id: east, points: [[2800, 0, 0], [5000, 0, 22]], one_way: true}\n"
    "junctions: [{id: W1, at: [2000, 0]}]\n"
    "signals: [{id: S1, track: main, at_m: 680, facing: backward}]\n"
    "stations:\n"
    "  - {id: A, name: Ashby, platforms: [{track: west, from_m: 100, to_m: 500}]}\n"
    "  - {id: B, platforms: [{track: east, from_m: 2100, to_m: 1700}]}\n"
    "stock:\n"
    "  - id: loco\n"
    "    length_m: 15\n"
    "    mass_t: 80\n"
    "    max_speed_kmh: 108\n"
    "    tractive_effort_kn: [[0, 240], [36, 240], [108, 60]]\n"
    "    dynamic_brake_kn: [[0, 0], [18, 150]]\n"
    "    resistance_n: [1500, 20, 4]\n"
    "    rotating_mass: 1.09\n"
    "  - {id: coach, length_m: 12, mass_t: 40, coupler: {slack_m: 0.1, breaking_kn: 900}}\n"
    "trains:\n"
    "  - id: T1\n"
    "    consist: [loco, {stock: coach, count: 20}]\n"
    "    track: west\n"
    "    at_m: 450\n"
    "    service: {stops: [B, {station: A, depart_s: 600}], repeat: true, dwell_s: 45,\n"
    "              braking_mps2: 0.4, period_s: 1800}\n"
    "  - {id: T2, consist: [loco], track: main, at_m: 300, facing: backward, speed_kmh: 36}\n"
    "  - {id: T3, consist: [coach], track: loop, at_m: 300, brakes: released}\n";

TEST(track_signals_and_stations_are_read) {
    World *world = world_from_text(two_stations, NULL);
    assert_string_equal(world->name, "Two stations");
    assert_true(world->physics == PHYSICS_ARCADE && world->adhesion == ADHESION_WET);
    assert_false(world->protection || world->auto_signals);
    assert_near(run_named(world, "west")->traits.speed_limit_mps[BACKWARD], 25, 1e-12);
    assert_near(run_named(world, "main")->traits.speed_limit_mps[FORWARD], 80 / 3.6, 1e-12);
    assert_int_equal(run_named(world, "east")->traits.traffic, TRAFFIC_ONE_WAY);
    assert_near(pose_on(world, "east", 1100).at.z, 11, 1e-9);
    assert_int_equal(track_junction(world->track, track_find_junction(world->track, "W1"))->kind,
                     JUNCTION_TURNOUT);
    assert_int_equal(world->signals.count, 1);
    const TrackPose signal = cursor_pose(world->track, NULL, world->signals.items[0].place);
    assert_near(signal.at.x, 2680, 1e-6);
    assert_near(signal.heading.x, -1, 1e-9);
    assert_string_equal(world->stations.items[0].title, "Ashby");
    assert_string_equal(world->stations.items[1].title, "B");
    assert_near(world->stations.items[1].platforms.items[0].from_m, 1700, 0);
    world_free(world);
}

TEST(stock_and_trains_are_read_into_si_units) {
    World *world = world_from_text(two_stations, NULL);
    const Stock *loco = world_stock(world, world_find_stock(world, "loco"));
    assert_near(loco->mass_kg, 80000, 0);
    assert_near(loco->max_speed_mps, 30, 1e-12);
    assert_near(effort_at(&loco->tractive_effort, 20), 150e3, 1e-6);
    assert_near(effort_at(&loco->dynamic_brake, 2.5), 75e3, 1e-6);
    assert_near(loco->resistance_n[2], 4, 0);
    assert_near(loco->coupler.slack_m, 0.05, 0);
    const Stock *coach = world_stock(world, world_find_stock(world, "coach"));
    assert_near(coach->shape.length_m, 12, 0); // and not the built-in one's
    assert_near(coach->rotating_mass, 1, 0);
    assert_near(coach->coupler.breaking_n, 900e3, 0);

    const TrainPlan *trains = world->trains.items;
    assert_int_equal(trains[0].consist.count, 21);
    assert_true(trains[0].service.repeat && trains[0].service.stops.items[0].n == 2);
    assert_near(trains[0].service.dwell_s, 45, 0);
    assert_near(trains[0].service.departures_s.items[1], 600, 0);
    assert_near(trains[0].service.period_s, 1800, 0);
    assert_near(trains[1].speed_mps, 10, 1e-12);
    assert_near(trains[1].front.along_m, 500, 1e-9);
    assert_true(trains[0].brakes_applied && !trains[1].brakes_applied && !trains[2].brakes_applied);
    world_free(world);
}

TEST(the_least_world_has_the_defaults) {
    World *world = world_from_text(LINE, NULL);
    assert_string_equal(world->name, "w.yaml");
    assert_true(world->physics == PHYSICS_REALISTIC && world->adhesion == ADHESION_DRY);
    assert_true(world->protection && world->auto_signals);
    assert_int_equal(world->trains.count, 0);
    world_free(world);
}

TEST(case_quotes_anchors_and_other_scripts_are_taken) {
    World *world = world_from_text(
        "Railhead: '1'\r\n"
        "PHYSICS: Arcade\r\n"
        "x-slow: &slow {Speed-Limit-kmh: \" 36 \", one_way: Yes}\r\n"
        "tracks:\r\n"
        "  - {id: 東京, points: [[\"−5\", 0], [1e2, 0]], <<: *slow, one_way: no}\r\n"
        "  - {id: 7, points: [[100, 0], [200, 0]], <<: [*slow]}\r\n",
        NULL);
    assert_int_equal(world->physics, PHYSICS_ARCADE);
    assert_near(run_named(world, "東京")->length_m, 105, 1e-9);
    assert_near(run_named(world, "東京")->traits.speed_limit_mps[FORWARD], 10, 1e-12);
    assert_int_equal(run_named(world, "東京")->traits.traffic, TRAFFIC_BOTH_WAYS);
    assert_int_equal(run_named(world, "7")->traits.traffic, TRAFFIC_ONE_WAY);
    world_free(world);
}

TEST(json_may_have_tabs_and_surrogate_pairs) {
    World *world =
        world_from_text("\t{\n\t\"railhead\":\t1,\n\t\"name\": \"\\ud83d\\ude82 \\\\ud83d\",\n"
                        "\t\"tracks\": [{\"id\":\"a\",\"points\":[[0,0],[9,0]]}]\n}\n\t\n",
                        NULL);
    assert_string_equal(world->name, "🚂 \\ud83d");
    world_free(world);
}

TEST(an_error_gives_its_line_and_column) {
    assert_refused("railhead: 1\ntracks:\n  - {id: a, pionts: []}\n",
                   "w.yaml:3:13: a track has no key `pionts`: did you mean `points`?");
    assert_refused(LINE "stock: [{id: w, length_m: 9, mass_t: -4}]",
                   "w.yaml:3:38: `mass_t` must be from");
    assert_refused(LINE "stock: [{id: w, length_m: 9}]", "w.yaml:3:9: `mass_t` is missing");
    assert_refused("railhead: 1\ntracks:\n  - {id: a, points: [[0, 0], [9, 0]]}\n"
                   "  - {id: b, points: [[0, 5], [9, 5], [1, 5]]}\n",
                   "w.yaml:4:5: track b doubles back");
    assert_refused(LINE "junctions:\n  - {id: J, at: [500, 0]}",
                   "w.yaml:4:5: no track ends within");
    assert_refused(LINE "trains: [{id: T, consist: [{stock: van, count: 9}], track: a, at_m: 20}]",
                   "w.yaml:3:69: train T is");
    assert_refused(LINE "name: caf\xE9s\n", "w.yaml:3:1");
}

TEST(an_error_names_its_cause) {
    static const char *const cases[][2] = {
        {"# nothing\n", "empty"},
        {"Dear Sir,\n", "neither a world file"},
        {"vehicles: []\n", "rolling stock, not a world"},
        {"railhead: 2\nnovelty: 1\n", "the file is version 2"},
        {"railhead: 1\n", "`tracks` is missing"},
        {"railhead: 1\ntracks: []\n", "there is no track"},
        {"railhead: 1\ntracks: [{id: a, points: [[0, 0], [9", "cut short"},
        {"railhead: 1\ntracks:\n\t- {id: a}\n", "indented with a tab"},
        {"```yaml\n" LINE, "Markdown"},
        {"railhead: 1\ntracks: [{id: a, points: [[0, 0], [.nan, 0]]}]", "finite number"},
        {"railhead: 1\ntracks: [{id: a, points: [[0, 0], [1e999, 0]]}]", "finite number"},
        {"railhead: 1\ntracks: [{id: a, points: [[0, 0], [1, 000, 0, 5]]}]", "[x, y] or [x, y, z]"},
        {"railhead: 1\ntracks: [&t {id: a, points: [[0, 0], [9, 0]]}, *t]", "`a` is repeated"},
        {LINE "name: caf\xE9s\n", "not UTF-8"},
        {LINE "name: a\nName: b\n", "`name` is given twice"},
        {LINE "---\n" LINE, "second document"},
        {LINE "physics: arcde\n", "did you mean `arcade`?"},
        {LINE "signals: [{id: S, track: a, at_m: 12,5}]", "after a comma"},
        {LINE "signals: [{id: S, track: a, at_m: \"1,250\"}]", "decimals or thousands"},
        {LINE "signals: [{id: S, track: a, at_m: 12 m}]", "no unit"},
        {LINE "signals: [{id: S, track: a, at_m: 1200}]", "which is 1000.0 m long"},
        {LINE "signals: [{id: S, track: A, at_m: 1}]", "no track `A`: did you mean `a`?"},
        {LINE "signals: [&s {id: S, track: a, at_m: 1}, *s]", "`S` is repeated"},
        {LINE "stations: [&s {id: A, platforms: [{track: a}]}, *s]", "`A` is repeated"},
        {LINE "stock: [&s {id: w, length_m: 9, mass_t: 9}, *s]", "`w` is repeated"},
        {LINE "trains: [&t {id: T, consist: [van], track: a, at_m: 50}, *t]", "`T` is repeated"},
        {LINE "stock: [{id: w, length: 9}]", "did you mean `length_m`?"},
        {LINE "stock: [{id: w, like: diesel, tractive_effort_kn: [[9, 1], [3, 1]]}]", "must rise"},
        {LINE "trains: [{id: T, consist: [{stock: van, count: 1e9}]}]", "from 0 to 400"},
        {LINE "trains: [{id: T, consist: [{stock: van, count: 1.5}]}]", "whole number"},
        {LINE "stock: [{include: /no/such/file}]", "/no/such/file: cannot read it"},
        {LINE "x-loop: &a [*a]", "no complete anchor"},
        {LINE "x-deep: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "nested deeper"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(cases[i][0], cases[i][1]);
    }
}

TEST(a_comma_within_a_number_is_pointed_out) {
    static const char *const cases[][2] = {
        {"[2100, 5,5]", "w.yaml:2:42: `5,5` in `points` is read as two numbers"},
        {"[-2100,75, 5]", "w.yaml:2:36: `-2100,75`"},
        {"[2,100, 5]", "`2,100`"},
        {"[2100, 5, 5]", NULL},
        {"[2100,5,5]", NULL},
        {"[2100, 5.5,5]", NULL},
        {"[2100, 5,-5]", NULL},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        char *text =
            text_format("railhead: 1\ntracks: [{id: a, points: [[0, 0], %s]}]", cases[i][0]);
        Warnings warnings = {0};
        world_free(world_from_text(text, &warnings));
        assert_int_equal(warnings.count, cases[i][1] != NULL);
        if (cases[i][1] != NULL) {
            assert_contains(warnings.items[0], cases[i][1]);
        }
        warnings_free(&warnings);
        free(text);
    }
    assert_refused("railhead: 1\ntracks: [{id: a, points: [[0, 0], [2100,5, 5,5]]}]", "no comma");
}

// Whatever is cut off or changed, the outcome is a world or a placed error, and nothing leaks.
TEST(damaged_files_are_refused_with_a_place) {
    Random random = {4};
    for (uint32_t round = 0; round < 1500; round++) {
        char *text = text_copy(round % 10 == 0 ? builtin_worlds[0].text : two_stations);
        static const char letters[] = "0-9.,:[]{}&* \nax";
        text[random_below(&random, (uint32_t)strlen(text))] =
            letters[random_below(&random, sizeof letters)];
        Error error;
        World *world = load_world_text("w.yaml", text, NULL, &error);
        assert_true(world != NULL || strncmp(error.message, "w.yaml:", 7) == 0);
        world_free(world);
        free(text);
    }
}

static World *include_stock(const char *stock_file, const char *more) {
    char *path = temporary_file(stock_file);
    char *text = text_format(LINE "stock: [{include: %s%s", path, more);
    World *world = world_from_text(text, NULL);
    remove(path);
    free(path);
    free(text);
    return world;
}

static double resistance_n(const World *world, const char *name, double speed_kmh) {
    const double *terms = world_stock(world, world_find_stock(world, name))->resistance_n;
    return terms[0] + terms[1] * speed_kmh / 3.6 + terms[2] * speed_kmh * speed_kmh / 3.6 / 3.6;
}

TEST(railtoolkit_stock_follows_its_formulas) {
    static const char file[] =
        "%YAML 1.2\n---\n"
        "trains: [{id: mixed, formation: [unit, car, truck, truck]}]\n"
        "vehicles:\n"
        "  - {id: unit, vehicle_type: multiple unit, length: 40, mass: 60, load_limit: 20,\n"
        "     mass_traction: 40, base_resistance: 3, rolling_resistance: 1, air_resistance: 4,\n"
        "     speed_limit: 90, tractive_effort: [[0, 90000], [90, 30000]], builder: anyone}\n"
        "  - {id: car, vehicle_type: passenger, length: 26, mass: 50, load_limit: 10,\n"
        "     base_resistance: 2, rolling_resistance: 1, air_resistance: 3}\n"
        "  - {id: truck, vehicle_type: freight, length: 19, mass: 25, load_limit: 55,\n"
        "     base_resistance: 1.5, air_resistance: 4}\n";
    World *world = include_stock(
        file, "}]\ntrains: [{id: T, consist: [{formation: mixed}], track: a, at_m: 500}]");
    assert_near(resistance_n(world, "unit", 85), GRAVITY_MPS2 * (3 * 40 + 1 * 20 + 4 * 60), 1e-6);
    assert_near(resistance_n(world, "car", 85), GRAVITY_MPS2 * 60 * (2 + 0.85 + 3), 1e-6);
    assert_near(resistance_n(world, "truck", 50), GRAVITY_MPS2 * 80 * (1.5 + 1), 1e-6);
    const Consist *consist = &world->trains.items[0].consist;
    assert_int_equal(consist->count, 4);
    assert_near(world_stock(world, consist->items[0])->mass_kg, 80e3, 0);
    assert_near(effort_at(&world_stock(world, consist->items[0])->tractive_effort, 12.5), 60e3,
                1e-6);
    assert_string_equal(world_stock(world, consist->items[3])->name, "truck");
    world_free(world);

    world = include_stock(file, ", load: 0, coupler: {slack_m: 0.01}}]");
    assert_near(world_stock(world, world_find_stock(world, "truck"))->mass_kg, 25e3, 0);
    assert_near(world_stock(world, world_find_stock(world, "car"))->coupler.slack_m, 0.01, 0);
    world_free(world);
}

TEST(an_engine_with_no_table_of_effort_pulls_by_its_driven_weight) {
    World *world = include_stock(
        "vehicles:\n"
        "- {id: part, vehicle_type: multiple unit, length: 40, mass: 60, mass_traction: 40,\n"
        "   load_limit: 20}\n"
        "- {id: all, vehicle_type: traction unit, length: 14, mass: 80}\n"
        "- {id: car, vehicle_type: passenger, length: 26, mass: 50}\n",
        "}]");
    // TrainRuns.jl has an adhesion of 0.2 at every speed.
    for (uint32_t speed_mps = 0; speed_mps <= 30; speed_mps += 30) {
        const Stock *part = world_stock(world, world_find_stock(world, "part"));
        const Stock *all = world_stock(world, world_find_stock(world, "all"));
        assert_near(effort_at(&part->tractive_effort, speed_mps), 0.2 * 40e3 * 9.80665, 1e-6);
        assert_near(effort_at(&all->tractive_effort, speed_mps), 0.2 * 80e3 * 9.80665, 1e-6);
    }
    assert_false(stock_is_powered(world_stock(world, world_find_stock(world, "car"))));
    world_free(world);
}

#define ENGINE "{id: L, vehicle_type: traction unit, length: 14, mass: 80}"
#define PAIR_TRAIN "trains: [{id: T, consist: [{formation: pair}], track: a, at_m: 500}]"

static void assert_engine_and_van(World *world) {
    const Consist *consist = &world->trains.items[0].consist;
    assert_int_equal(consist->count, 2);
    assert_near(world_stock(world, consist->items[0])->mass_kg, 80e3, 0);
    assert_string_equal(world_stock(world, consist->items[1])->name, "van");
    world_free(world);
}

TEST(a_formation_takes_vehicles_from_any_file_of_either_version) {
    assert_engine_and_van(include_stock(
        "vehicle: " ENGINE "\ntrain: {name: pair, formation: [L, van]}", "}]\n" PAIR_TRAIN));

    char *engine = temporary_file("vehicles: [" ENGINE "]");
    char *later = text_format("}, {include: %s}]\n" PAIR_TRAIN, engine);
    assert_engine_and_van(include_stock("trains: [{id: pair, formation: [L, van]}]", later));
    remove(engine);
    free(engine);
    free(later);
}

TEST(a_stock_file_that_cannot_be_followed_names_the_cause) {
    static const char *const cases[][2] = {
        {"trains: [{id: pair, formation: [L]}]", ":1:33: there is no vehicle `L`"},
        {"schema_version: '2024.07'\ntrains: [{id: pair}]", "version 2024.07"},
        {"schema_version: '2024.07'\nvehicles: [" ENGINE "]", "version 2024.07"},
        {"vehicles: [{id: W, vehicle_type: freight, length: 14, mass: 20,5}]", "no comma"},
        {"paths: []", "neither `vehicles` nor `trains`"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        char *path = temporary_file(cases[i][0]);
        char *text = text_format(LINE "stock: [{include: %s}]", path);
        Warnings warnings = {0};
        Error error = {0};
        world_free(load_world_text("w.yaml", text, &warnings, &error));
        assert_contains(warnings.count > 0 ? warnings.items[0] : error.message, cases[i][1]);
        warnings_free(&warnings);
        remove(path);
        free(path);
        free(text);
    }
}

// Whether a train is made up for a line that changes gauge between its two stations.
static bool runs_through(uint32_t west_mm, uint32_t east_mm, Warnings *warnings) {
    char *text = text_format("railhead: 1\ntraffic: 1\ntracks:\n"
                             "- {id: w, points: [[0, 0], [1500, 0]], gauge_mm: %u}\n"
                             "- {id: e, points: [[1500, 0], [3000, 0]], gauge_mm: %u}\n"
                             "stations:\n"
                             "- {id: A, platforms: [{track: w, from_m: 300, to_m: 600}]}\n"
                             "- {id: B, platforms: [{track: e, from_m: 900, to_m: 1200}]}\n",
                             west_mm, east_mm);
    World *world = world_from_text(text, warnings);
    const bool runs = world->trains.count == 1;
    world_free(world);
    free(text);
    return runs;
}

TEST(only_a_true_change_of_gauge_cuts_a_line) {
    // Finland and Russia; Hong Kong's two; Bosnian and 2 ft 6 in; Spain's old and new.
    static const uint32_t alike_mm[][2] = {{1524, 1520}, {1432, 1435}, {760, 762}, {1674, 1668}};
    for (uint32_t i = 0; i < COUNT_OF(alike_mm); i++) {
        assert_true(runs_through(alike_mm[i][0], alike_mm[i][1], NULL));
    }
    assert_false(runs_through(750, 760, NULL));
    Warnings warnings = {0};
    assert_false(runs_through(1435, 1520, &warnings));
    assert_true(warnings_mention(&warnings, "gauge cuts the line between w (1435 mm) and e (1520"));
    warnings_free(&warnings);
}

TEST(scattered_scenery_keeps_off_the_track) {
    World *world =
        world_from_text(LINE "scenery:\n"
                             "  - {kind: Cattle dock, track: a, at_m: 100, left_m: 6}\n"
                             "  - {kind: tree, at: [500, 0], count: 100, spread_m: 100}\n",
                        NULL);
    assert_int_equal(world->scenery.items[0].kind, SCENERY_CATTLE_DOCK);
    assert_near(world->scenery.items[0].at.y, 6, 1e-9);
    assert_in_range(world->scenery.count, 70, 100);
    ARRAY_EACH (const Scenery, item, &world->scenery) {
        assert_true(fabs(item->at.y) - item->size_m.y / 2 > VEHICLE_WIDTH_M / 2);
    }
    world_free(world);
}

TEST(the_built_in_worlds_have_no_likely_mistakes) {
    assert_true(builtin_world_count >= 2);
    for (uint32_t i = 0; i < builtin_world_count; i++) {
        Warnings warnings = {0};
        World *world = world_from_text(builtin_worlds[i].text, &warnings);
        report_find_mistakes(world, &warnings);
        assert_string_equal(warnings.count > 0 ? warnings.items[0] : "", "");
        assert_true(world->track->runs.count == 0 ||
                    (world->stations.count >= 4 && world->trains.items[0].speed_mps > 0));
        world_free(world);
    }
    Error error;
    assert_null(load_world("victoria", NULL, NULL, &error));
    assert_contains(error.message, "default, sandbox, victorian");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(track_signals_and_stations_are_read),
        cmocka_unit_test(stock_and_trains_are_read_into_si_units),
        cmocka_unit_test(the_least_world_has_the_defaults),
        cmocka_unit_test(case_quotes_anchors_and_other_scripts_are_taken),
        cmocka_unit_test(json_may_have_tabs_and_surrogate_pairs),
        cmocka_unit_test(an_error_gives_its_line_and_column),
        cmocka_unit_test(an_error_names_its_cause),
        cmocka_unit_test(a_comma_within_a_number_is_pointed_out),
        cmocka_unit_test(damaged_files_are_refused_with_a_place),
        cmocka_unit_test(railtoolkit_stock_follows_its_formulas),
        cmocka_unit_test(an_engine_with_no_table_of_effort_pulls_by_its_driven_weight),
        cmocka_unit_test(a_formation_takes_vehicles_from_any_file_of_either_version),
        cmocka_unit_test(a_stock_file_that_cannot_be_followed_names_the_cause),
        cmocka_unit_test(only_a_true_change_of_gauge_cuts_a_line),
        cmocka_unit_test(scattered_scenery_keeps_off_the_track),
        cmocka_unit_test(the_built_in_worlds_have_no_likely_mistakes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
