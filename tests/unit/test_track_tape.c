// Properties of moving along seeded random networks.
#include "support/check.h"
#include "support/tracks.h"
#include "track/search.h"

#define SEEDS 100
#define WAGONS 12

static const VehicleShape wagon = {15, 10};
static const double train_m = WAGONS * 15 + (WAGONS - 1) * 0.1;

typedef struct {
    Random random;
    Track *track;
    TrackSettings settings;
} Network;

static Network network_create(uint64_t seed) {
    Network network = {.random = {seed}};
    TrackPlan plan = {0};
    plan_random_network(&plan, &network.random, 10);
    network.track = plan_build(&plan);
    network.settings = track_settings_create(network.track);
    settings_shuffle(network.track, &network.settings, &network.random);
    return network;
}

static void network_free(Network *network) {
    track_settings_free(&network->settings);
    track_free(network->track);
}

// A switch that was run through leads elsewhere on the way back, and the move says so.
TEST(moving_there_and_back_returns_to_the_start) {
    uint32_t crossings = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Network network = network_create(seed);
        for (uint32_t i = 0; i < 100; i++) {
            const Cursor start = cursor_random(network.track, &network.random);
            Cursor cursor = start;
            const TrackMove there = cursor_move(network.track, &network.settings, &cursor,
                                                random_between(&network.random, -3000, 3000));
            if (ID_IS_NULL(there.trailed)) {
                crossings += !ID_EQUAL(cursor.leg, start.leg);
                cursor_move(network.track, &network.settings, &cursor, -there.moved_m);
                assert_int_equal(cursor.leg.n, start.leg.n);
                assert_near(cursor.along_m, start.along_m, 1e-9);
            }
        }
        network_free(&network);
    }
    assert_true(crossings > 20 * SEEDS);
}

static void lay_out(const Network *network, const Trail *trail, VehiclePose poses[WAGONS]) {
    Layout layout = layout_begin(network->track, &network->settings, trail);
    for (uint32_t i = 0; i < WAGONS; i++) {
        poses[i] = layout_next(&layout, wagon, 0.1);
    }
}

// `turned` says that the second train faces the other way.
static void assert_same_layout(const Network *network, const Trail *a, const Trail *b,
                               bool turned) {
    VehiclePose first[WAGONS];
    VehiclePose second[WAGONS];
    lay_out(network, a, first);
    lay_out(network, b, second);
    for (uint32_t i = 0; i < WAGONS; i++) {
        const VehiclePose *twin = &second[turned ? WAGONS - 1 - i : i];
        assert_near(vec2_distance(vec3_plan(first[i].centre), vec3_plan(twin->centre)), 0, 1e-6);
        assert_near(vec2_dot(first[i].heading, twin->heading), turned ? -1 : 1, 1e-9);
    }
}

static Trail place_train(Network *network) {
    Trail trail = {0};
    while (!trail_lay(&trail, network->track, &network->settings,
                      cursor_random(network->track, &network->random), train_m)) {
    }
    trail_set_switches(&trail, network->track, &network->settings);
    return trail;
}

TEST(a_layout_from_one_cursor_equals_that_of_a_train_that_drove_there) {
    uint32_t astride = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Network network = network_create(seed);
        Trail driven = place_train(&network);
        Trail laid = {0};
        double sense = seed % 2 == 0 ? 1 : -1;
        for (uint32_t step = 0; step < 500; step++) {
            const double distance_m = sense * random_between(&network.random, 0, 40);
            if (trail_move(&driven, network.track, &network.settings, distance_m, train_m)
                    .stopped) {
                sense = -sense;
            }
            trail_set_switches(&driven, network.track, &network.settings);
            assert_true(
                trail_lay(&laid, network.track, &network.settings, trail_front(&driven), train_m));
            assert_same_layout(&network, &driven, &laid, false);
            astride += driven.legs.count > 1;
        }
        trail_free(&driven);
        trail_free(&laid);
        network_free(&network);
    }
    assert_true(astride > 50 * SEEDS);
}

TEST(a_train_keeps_its_branch_when_switches_move) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Network network = network_create(seed);
        Trail trail = place_train(&network);
        Trail copy = {0};
        trail_copy(&copy, &trail);
        settings_shuffle(network.track, &network.settings, &network.random);
        trail_move(&trail, network.track, &network.settings, 0, train_m);
        assert_same_layout(&network, &trail, &copy, false);
        trail_reverse(&copy, network.track);
        assert_same_layout(&network, &trail, &copy, true);

        trail_cut(&copy, &trail, network.track, 100, train_m);
        const Cursor expected = trail_cursor(&trail, network.track, 150);
        assert_int_equal(trail_cursor(&copy, network.track, 50).leg.n, expected.leg.n);
        assert_near(trail_cursor(&copy, network.track, 50).along_m, expected.along_m, 1e-9);
        trail_free(&trail);
        trail_free(&copy);
        network_free(&network);
    }
}

TEST(buffer_stops_hold_both_ends) {
    TrackPlan plan = {0};
    const RunId run = plan_line(&plan, "a", {0, 0}, {100, 0});
    plan_line(&plan, "b", {200, 0}, {100, 0});
    Track *track = plan_build(&plan);
    TrackSettings settings = track_settings_create(track);
    Trail trail = {0};
    assert_false(trail_lay(&trail, track, &settings, cursor_at(track, run, 40, FORWARD), 50));
    assert_true(trail_lay(&trail, track, &settings, cursor_at(track, run, 60, FORWARD), 50));
    assert_near(trail_move(&trail, track, &settings, 500, 50).moved_m, 140, 1e-9);
    const TrackMove back = trail_move(&trail, track, &settings, -500, 50);
    assert_true(back.stopped);
    assert_near(back.moved_m, -150, 1e-9);
    assert_int_equal(trail.legs.count, 1);
    trail_free(&trail);
    track_settings_free(&settings);
    track_free(track);
}

// Bellman-Ford, which shares nothing with the search.
static double shortest_m(const Track *track, Cursor from, Cursor to) {
    if (ID_EQUAL(from.leg, to.leg) && to.along_m >= from.along_m) {
        return to.along_m - from.along_m;
    }
    double *to_start_m = NEW(double, track_leg_count(track));
    for (uint32_t i = 0; i < track_leg_count(track); i++) {
        to_start_m[i] = INFINITY;
    }
    for (uint32_t i = 0; i < track_leg_count(track) * track_leg_count(track); i++) {
        const LegId leg = ID_AT(LegId, i % track_leg_count(track));
        const double end_m = track_leg_length_m(track, leg) +
                             (ID_EQUAL(leg, from.leg) ? -from.along_m : to_start_m[ID_INDEX(leg)]);
        for (uint32_t j = 0; j < track_exits(track, leg).count; j++) {
            double *next_m = &to_start_m[ID_INDEX(track_exits(track, leg).items[j])];
            *next_m = fmin(*next_m, end_m);
        }
    }
    const double length_m = to_start_m[ID_INDEX(to.leg)] + to.along_m;
    free(to_start_m);
    return length_m;
}

TEST(a_search_finds_the_shortest_path) {
    uint32_t found = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Network network = network_create(seed);
        TrackSearch *search = track_search_create(network.track);
        Finding finding = {0};
        for (uint32_t i = 0; i < 10; i++) {
            const Cursor from = cursor_random(network.track, &network.random);
            const Cursor to = cursor_random(network.track, &network.random);
            const double expected_m = shortest_m(network.track, from, to);
            const bool reached = track_search_run(
                search, &(TrackQuery){.from = from, .goals = &to, .goal_count = 1}, &finding);
            assert_int_equal(reached, isfinite(expected_m) != 0);
            if (reached) {
                assert_near(finding.length_m, expected_m, 1e-6);
                found++;
            }
        }
        ARRAY_FREE(&finding.legs);
        track_search_free(search);
        network_free(&network);
    }
    assert_true(found > SEEDS);
}

TEST(a_search_may_start_a_rounding_error_past_the_end_of_a_leg) {
    TrackPlan plan = {0};
    const RunId first = plan_line(&plan, "a", {0, 0}, {100, 0});
    const RunId second = plan_line(&plan, "b", {100, 0}, {200, 0});
    Track *track = plan_build(&plan);
    TrackSearch *search = track_search_create(track);
    const Cursor goal = cursor_at(track, second, 50, FORWARD);
    const TrackQuery query = {
        .from = cursor_at(track, first, 100 + 1e-12, FORWARD), .goals = &goal, .goal_count = 1};
    Finding finding = {0};
    assert_true(track_search_run(search, &query, &finding));
    assert_near(finding.length_m, 50, 1e-9);
    ARRAY_FREE(&finding.legs);
    track_search_free(search);
    track_free(track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moving_there_and_back_returns_to_the_start),
        cmocka_unit_test(a_layout_from_one_cursor_equals_that_of_a_train_that_drove_there),
        cmocka_unit_test(a_train_keeps_its_branch_when_switches_move),
        cmocka_unit_test(buffer_stops_hold_both_ends),
        cmocka_unit_test(a_search_finds_the_shortest_path),
        cmocka_unit_test(a_search_may_start_a_rounding_error_past_the_end_of_a_leg),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
