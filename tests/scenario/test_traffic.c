// A short form of the soaks that `./run soak` runs in full.
#include "load/traffic/traffic.h"
#include "support/check.h"
#include "support/traffic.h"
#include "support/worlds.h"

static void assert_runs(World *world, double seconds) {
    Game game = game_of(world);
    game_run(&game, seconds);
    const TrafficFigures figures = traffic_figures(&game);
    assert_int_equal(figures.deadlocks, 0);
    assert_true(figures.longest_wait_s < 1800);
    assert_true(traffic_all_arrived_since(&game, 0));
    game_close(&game);
}

static World *loaded(const char *source, int32_t traffic) {
    Error error;
    World *world = load_world(source, &(LoadOptions){.traffic = traffic, .seed = 1}, NULL, &error);
    REQUIRE(world != NULL, error.message);
    return world;
}

TEST(the_built_in_worlds_run_by_themselves) {
    assert_runs(loaded("default", 0), 1800);
    assert_runs(loaded("victorian", 0), 900);
}

TEST(every_train_arrives_on_random_networks) {
    uint32_t trains = 0;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        World *world = traffic_random_world(seed);
        trains += world->trains.count;
        assert_runs(world, 2400);
    }
    assert_true(trains >= 18);
}

TEST(real_maps_take_their_trains_and_run) {
    static const struct {
        const char *file;
        int32_t trains;
    } maps[] = {{"osm/cologne_hbf.osm.pbf", 20},
                {"osm/helsinki.osm.pbf", 6},
                {"osm/traisen_single_track.osm.pbf", 4}};
    for (uint32_t i = 0; i < COUNT_OF(maps); i++) {
        char *path = reference_data_path(maps[i].file);
        if (path == NULL) {
            skip();
        }
        World *world = loaded(path, maps[i].trains);
        free(path);
        assert_int_equal(world->trains.count, maps[i].trains);
        assert_runs(world, 2400);
    }
}

TEST(one_line_with_no_loop_takes_one_train_and_says_so) {
    Error error;
    Warnings warnings = {0};
    World *world = load_world_text(
        "line.yaml", "railhead: 1\ntraffic: 5\ntracks: [{id: line, points: [[0, 0], [9000, 0]]}]\n",
        &warnings, &error);
    REQUIRE(world != NULL && warnings.count == 1, "the world loads, with one warning");
    assert_contains(warnings.items[0], "placed 1 of 5 trains");
    warnings_free(&warnings);
    assert_runs(world, 1200);
}

// One train on a line between two termini, with three stations between them.
static World *line_with(const char *traits, uint64_t seed) {
    char *text = text_format(
        "railhead: 1\ntracks: [{id: line, %s, points: [[0, 0], [6000, 0]]}]\nstations:\n"
        "- {id: A, platforms: [{track: line, from_m: 100, to_m: 300}]}\n"
        "- {id: B, platforms: [{track: line, from_m: 1400, to_m: 1600}]}\n"
        "- {id: C, platforms: [{track: line, from_m: 2900, to_m: 3100}]}\n"
        "- {id: D, platforms: [{track: line, from_m: 4400, to_m: 4600}]}\n"
        "- {id: E, platforms: [{track: line, from_m: 5700, to_m: 5900}]}\n",
        traits);
    World *world = world_from_text(text, NULL);
    free(text);
    traffic_add(world, 1, seed, NULL, NULL);
    assert_int_equal(world->trains.count, 1);
    assert_int_equal(world->stations.count, 5);
    return world;
}

TEST(made_up_trains_suit_their_line_and_its_stations) {
    uint32_t diesels = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        World *world = line_with("electrified: false", seed);
        const Consist *consist = &world->trains.items[0].consist;
        assert_int_not_equal(world_stock(world, consist->items[0])->body, BODY_ELECTRIC);
        diesels += world_stock(world, consist->items[0])->body == BODY_DIESEL;
        world_free(world);
    }
    assert_true(diesels > 0);

    World *world = line_with("use: tram", 1);
    const Stops *stops = &world->trains.items[0].service.stops;
    for (uint32_t i = 0; i < stops->count; i++) {
        const int64_t next = stops->items[(i + 1) % stops->count].n;
        assert_int_equal(llabs(next - stops->items[i].n), 1);
    }
    world_free(world);
}

// The spare platform leads only to a neck of 15 m, in which no train can reverse.
TEST(no_train_starts_on_a_platform_that_it_cannot_leave) {
    Game game = game_open(
        "railhead: 1\ntraffic: 2\ntracks:\n"
        "- {id: west, points: [[0, 0], [3000, 0]]}\n"
        "- {id: east, points: [[3000, 0], [3600, 0]]}\n"
        "- {id: link, points: [[3000, 0], [3100, 8], [3150, 8]]}\n"
        "- {id: neck, points: [[3150, 8], [3165, 8]]}\n"
        "- {id: spare, points: [[3150, 8], [3050, 16], [2600, 16]]}\n"
        "stations:\n"
        "- {id: A, platforms: [{track: west, from_m: 100, to_m: 400}]}\n"
        "- {id: B, platforms: [{track: east, from_m: 200}, {track: spare, from_m: 200}]}\n");
    assert_int_equal(game.world->trains.count, 1);
    game_run_until_arrivals(&game, 3, 1200);
    assert_int_equal(game.counts[EVENT_STOP_SKIPPED], 0);
    game_close(&game);
}

// Walks on from each signal by every path, and finds the next one or the end of the track.
static double longest_block_m(const World *world, Cursor from, double so_far_m) {
    double next_m = INFINITY;
    ARRAY_EACH (const Signal, signal, &world->signals) {
        if (ID_EQUAL(signal->place.leg, from.leg) && signal->place.along_m > from.along_m) {
            next_m = fmin(next_m, signal->place.along_m - from.along_m);
        }
    }
    const LegList exits = track_exits(world->track, from.leg);
    const double to_end_m = so_far_m + track_leg_length_m(world->track, from.leg) - from.along_m;
    double longest_m = isfinite(next_m) ? so_far_m + next_m : to_end_m;
    for (uint32_t i = 0; i < exits.count && !isfinite(next_m) && to_end_m < 2000; i++) {
        longest_m =
            fmax(longest_m, longest_block_m(world, (Cursor){exits.items[i], -1e-9}, to_end_m));
    }
    return longest_m;
}

TEST(automatic_blocks_are_at_most_1500_m) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        World *world = traffic_random_world(seed);
        assert_true((world->signals.count > 0) == (seed % 5 != 0));
        ARRAY_EACH (const Signal, signal, &world->signals) {
            assert_true(longest_block_m(world, signal->place, 0) <= 1500);
        }
        world_free(world);
    }
}

static bool referee_accepts(const char *second_train) {
    Game game = game_open(
        "railhead: 1\n"
        "tracks: [{id: a, points: [[0, 0], [500, 0]]}, {id: b, points: [[500, 0], [1000, 0]]}]\n"
        "trains: [{id: T1, consist: [van], track: a, at_m: 100}, %s]\n",
        second_train);
    Error error;
    Train *moved = fleet_find(sim_fleet(game.sim), "T1");
    bool ok = referee_look(game.referee, sim_fleet(game.sim), 1, &error);
    moved->trail.front_m += 5;
    ok = ok && referee_look(game.referee, sim_fleet(game.sim), 3, &error);
    moved->trail.front_m += 50;
    assert_false(referee_look(game.referee, sim_fleet(game.sim), 3.5, &error));
    assert_string_equal(error.name, "jump");
    game_free(&game);
    return ok;
}

TEST(the_referee_sees_an_overlap_and_a_jump) {
    assert_true(referee_accepts("{id: T2, consist: [van], track: a, at_m: 400}"));
    assert_false(
        referee_accepts("{id: T2, consist: [van], track: a, at_m: 101, facing: backward}"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_worlds_run_by_themselves),
        cmocka_unit_test(every_train_arrives_on_random_networks),
        cmocka_unit_test(real_maps_take_their_trains_and_run),
        cmocka_unit_test(one_line_with_no_loop_takes_one_train_and_says_so),
        cmocka_unit_test(made_up_trains_suit_their_line_and_its_stations),
        cmocka_unit_test(no_train_starts_on_a_platform_that_it_cannot_leave),
        cmocka_unit_test(automatic_blocks_are_at_most_1500_m),
        cmocka_unit_test(the_referee_sees_an_overlap_and_a_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
