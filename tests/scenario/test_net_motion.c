// What a client draws, against where the server had it.
#include "load/load.h"
#include "proto/snapshot.h"
#include "support/check.h"
#include "support/party.h"

#include <stdio.h>

// A passing loop, with a train that stands short of its first switch.
#define LOOP_WORLD(physics)                                                                  \
    "railhead: 1\nphysics: " physics "\nprotection: false\nsignals: []\n"                    \
    "tracks:\n"                                                                              \
    "  - {id: west, points: [[0, 0], [600, 0]]}\n"                                           \
    "  - {id: main, points: [[600, 0], [1400, 0]]}\n"                                        \
    "  - {id: loop, points: [[600, 0], [680, 10], [1320, 10], [1400, 0]]}\n"                 \
    "  - {id: east, points: [[1400, 0], [4000, 0]]}\n"                                       \
    "junctions: [{id: W1, at: [600, 0]}, {id: W2, at: [1400, 0]}]\n"                         \
    "stock:\n"                                                                               \
    "  - {id: loco, length_m: 15, mass_t: 80, tractive_effort_kn: [[0, 240], [100, 100]]}\n" \
    "  - {id: wagon, length_m: 12, mass_t: 40}\n"                                            \
    "trains: [{id: T1, consist: [loco, {stock: wagon, count: 8}], track: west, at_m: 480}]\n"

static void stop(Party *party, Member *driver) {
    party_do(party, driver, "speed 0");
    const Fleet *fleet = sim_fleet(party->sim);
    for (uint32_t i = 0; i < 120 && !train_is_stopped(fleet, fleet_find(fleet, "T1")); i++) {
        party_run(party, 1);
    }
    party_run(party, 1);
}

// Through a switch and back, parting and joining on the way. Every wagon is drawn once throughout.
static void shunt(Party *party, Member *driver, const Member *seer) {
    party_do(party, driver, "switch W1 loop");
    party_do(party, driver, "take T1");
    party_do(party, driver, "speed 40 20");
    party_run(party, 32);
    stop(party, driver);
    assert_near(member_train(seer, "T1")->vehicles[0].body.y, 10, 0.5);

    const json_t *parted = party_do(party, driver, "uncouple T1 4");
    char *couple =
        text_format("couple T1 %s", json_string_value(json_object_get(parted, "new_train")));
    for (uint32_t i = 0; i < 6 * TICK_HZ; i++) {
        party_tick(party);
        assert_int_equal(member_count_vehicles(seer), 9);
        if (i == 2 * TICK_HZ) {
            assert_int_equal(seer->frame->train_count, 2);
            assert_true(rh_client_command(driver->client, couple));
        }
    }
    free(couple);
    assert_int_equal(seer->frame->train_count, 1);
    party_do(party, driver, "speed -30 15");
    party_run(party, 45);
    assert_true(member_train(seer, "T1")->speed_mps < -5);
    assert_near(member_train(seer, "T1")->vehicles[8].body.y, 0, 0.01);
}

static Accuracy watch_shunting(const char *world, FakeLine line) {
    Party *party = party_create(world, NULL, 1);
    Member *seer = party_watch(party, "bob", line, "T1");
    shunt(party, party_join(party, "ada", line), seer);
    const Accuracy accuracy = seer->accuracy;
    assert_int_equal(client_figures(seer->client).reconnections, 0);
    party_free(party);
    assert_true(accuracy.positions > 30000);
    return accuracy;
}

TEST(every_wagon_is_within_5_cm_on_a_good_line) {
    assert_near(watch_shunting(LOOP_WORLD("arcade"), GOOD_LINE).worst_m, 0, 0.05);
    assert_near(watch_shunting(LOOP_WORLD("realistic"), GOOD_LINE).worst_m, 0, 0.05);
}

TEST(a_poor_line_is_accurate_and_adds_at_most_200_ms) {
    const Accuracy accuracy = watch_shunting(LOOP_WORLD("realistic"), POOR_LINE);
    assert_true(accuracy.strays * 100 <= accuracy.positions);
    assert_near(accuracy.longest_delay_s, 0, 0.2);
}

TEST(a_fifth_of_all_packets_may_be_lost) {
    FakeLine line = POOR_LINE;
    line.loss = 0.2;
    const Accuracy accuracy = watch_shunting(LOOP_WORLD("realistic"), line);
    assert_true(accuracy.strays * 100 <= accuracy.positions);
}

// Each line stalls one snapshot later than the one before, so no jolt of the slack is missed.
TEST(every_wagon_is_within_5_cm_whenever_a_stream_stalls) {
    enum {
        WAGONS = 20,
        STALL_TICKS = TICK_HZ,
        PERIOD_TICKS = 2 * TICK_HZ,
        SEERS = PERIOD_TICKS / SNAPSHOT_INTERVAL_TICKS
    };
    char *world = party_yard("realistic", 1, WAGONS, "");
    Party *party = party_create(world, NULL, 1);
    Member *seers[SEERS];
    for (uint32_t i = 0; i < SEERS; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "seer%u", i);
        seers[i] = party_watch(party, name, (FakeLine){.delay_s = 0.075}, "T0");
    }
    Member *driver = party_join(party, "ada", GOOD_LINE);
    party_do(party, driver, "take T0");
    const char *const orders[] = {"throttle 1", "throttle 0", "speed 60", "speed 0",
                                  "speed -20",  "speed 40",   "emergency"};
    for (uint32_t tick = 0; tick < COUNT_OF(orders) * 12 * TICK_HZ; tick++) {
        if (tick % (12 * TICK_HZ) == 0) {
            assert_true(rh_client_command(driver->client, orders[tick / (12 * TICK_HZ)]));
        }
        for (uint32_t i = 0; i < SEERS; i++) {
            seers[i]->line.stalled =
                (tick + i * SNAPSHOT_INTERVAL_TICKS) % PERIOD_TICKS < STALL_TICKS;
        }
        party_tick(party);
    }
    for (uint32_t i = 0; i < SEERS; i++) {
        assert_int_equal(client_figures(seers[i]->client).reconnections, 0);
        assert_true(seers[i]->accuracy.positions > 4000ULL * WAGONS);
        assert_near(seers[i]->accuracy.worst_m, 0, 0.05);
    }
    party_free(party);
    free(world);
}

TEST(the_first_frames_of_a_running_world_are_right) {
    Party *party = party_create(NULL, NULL, 2);
    for (char name[] = "a"; name[0] < 'g'; name[0]++) {
        party_run(party, 10.01);
        Member *seer = party_watch(party, name, GOOD_LINE, NULL);
        assert_true(seer->frame->train_count > 0);
        party_run(party, 2);
        assert_true(seer->accuracy.positions > 0);
        assert_near(seer->accuracy.worst_m, 0, 0.05);
    }
    party_free(party);
}

// The server stalls at a different moment of the stop for each seed.
static void brake_through_a_stall(uint64_t seed) {
    Party *party = party_create(LOOP_WORLD("realistic"), NULL, seed);
    Member *driver = party_watch(party, "ada", (FakeLine){.delay_s = 0.15, .loss = 0.05}, "T1");
    party_do(party, driver, "take T1");
    party_do(party, driver, "speed 20");
    party_run(party, 15);
    party_do(party, driver, "emergency");
    const Fleet *fleet = sim_fleet(party->sim);
    const Train *train = fleet_find(fleet, "T1");
    uint32_t stall_ticks = TICK_HZ / 2;
    double furthest_m = 0;
    double server_furthest_m = 0;
    double rebound_m = 0; // slack may really pull the locomotive back, and the frames show that
    double shown_s = 0;
    for (uint32_t i = 0; i < 20 * TICK_HZ; i++) {
        party->stalled = train_speed_mps(fleet, train) < 0.15 * (double)seed && stall_ticks > 0;
        stall_ticks -= party->stalled;
        party_tick(party);
        // With an even seed the server then makes up the lost time at once.
        for (uint32_t late = 0;
             party->stalled && stall_ticks == 0 && seed % 2 == 0 && late < TICK_HZ / 2; late++) {
            core_tick(party->core, party->now_s);
        }
        const double server_x = train->trail.front_m - 7.5;
        server_furthest_m = fmax(server_furthest_m, server_x);
        rebound_m = fmax(rebound_m, server_furthest_m - server_x);
        const double x = member_train(driver, "T1")->vehicles[0].body.x;
        assert_true(x >= furthest_m - rebound_m - 0.005);
        assert_true(driver->frame->time_s >= shown_s);
        furthest_m = fmax(furthest_m, x);
        shown_s = driver->frame->time_s;
    }
    assert_int_equal(stall_ticks, 0);
    assert_true(train_is_stopped(fleet, train));
    assert_near(furthest_m, server_furthest_m, 0.005);
    assert_near(sim_time_s(party->sim) - shown_s, 0.15, 0.2);
    party_free(party);
}

TEST(a_stop_is_never_overdrawn_though_the_server_stalls) {
    for (uint64_t seed = 1; seed <= 12; seed++) {
        brake_through_a_stall(seed);
    }
}

// It went back a little while nothing was drawn, so the last frame is no guide.
TEST(a_creeping_train_is_drawn_in_its_place_after_a_pause) {
    Party *party = party_create(LOOP_WORLD("arcade"), NULL, 1);
    Member *ada = party_watch(party, "ada", GOOD_LINE, "T1");
    party_do(party, ada, "take T1");
    party_run(party, 1);
    ada->watching = false;
    party_do(party, ada, "speed -1 0.1");
    party_run(party, 1.2);
    party_do(party, ada, "speed 0.2 0.1");
    party_run(party, 2);
    ada->watching = true;
    party_run(party, 1);
    assert_true(member_train(ada, "T1")->speed_mps > 0);
    assert_near(ada->accuracy.worst_m, 0, 0.05);
    party_free(party);
}

TEST(a_real_railway_is_drawn_where_the_server_has_it) {
    char *path = reference_data_path("osm/cologne_hbf.osm.pbf");
    if (path == NULL) {
        skip();
    }
    Error error;
    World *world = load_world(path, &(LoadOptions){.traffic = 30, .seed = 1}, NULL, &error);
    free(path);
    assert_non_null(world);
    Party *party = party_host(world, NULL, 1);
    const Member *near = party_watch(party, "ada", GOOD_LINE, NULL);
    const Member *far = party_watch(party, "bob", POOR_LINE, NULL);
    party_run(party, 120);
    assert_true(near->accuracy.positions > 100000);
    assert_near(near->accuracy.worst_m, 0, 0.05);
    assert_true(far->accuracy.strays * 100 <= far->accuracy.positions);
    party_free(party);
}

TEST(a_locomotive_is_drawn_turning_with_its_turntable) {
    Party *party = party_create("railhead: 1\nphysics: arcade\ntracks:\n"
                                "  - {id: road, points: [[0, 0], [100, 0]]}\n"
                                "pieces:\n"
                                "  - {id: table, kind: turntable, from: road.end, length_m: 24}\n"
                                "  - {id: shed, kind: straight, from: table.40, length_m: 200}\n"
                                "stock: [{id: loco, length_m: 15, mass_t: 80,\n"
                                "         tractive_effort_kn: [[0, 240]]}]\n"
                                "trains: [{id: T1, consist: [loco], track: table, at_m: 19.5}]\n",
                                NULL, 1);
    Member *driver = party_watch(party, "ada", POOR_LINE, "T1");
    party_do(party, driver, "take T1");
    party_do(party, driver, "switch table shed");
    party_run(party, 60);
    assert_near(member_train(driver, "T1")->vehicles[0].body.heading_deg, 130, 0.01);
    party_do(party, driver, "speed 10");
    party_run(party, 20);
    assert_true(member_train(driver, "T1")->vehicles[0].body.y < -20);
    assert_near(driver->accuracy.worst_m, 0, 0.05);
    party_free(party);
}

TEST(a_crash_is_not_drawn_through_the_buffer_stop) {
    for (uint32_t seed = 0; seed < 3; seed++) {
        Party *party = party_create(LOOP_WORLD("arcade"), NULL, seed);
        Member *driver = party_watch(party, "ada", GOOD_LINE, "T1");
        party_do(party, driver, "take T1");
        party_run(party, seed * TICK_S);
        party_do(party, driver, "speed -60 20");
        party_run(party, 40);
        assert_true(fleet_find(sim_fleet(party->sim), "T1")->wrecked);
        assert_near(driver->accuracy.worst_m, 0, 0.05);
        party_free(party);
    }
}

static void fight_over_a_switch(uint64_t seed) {
    Party *party = party_create(LOOP_WORLD("arcade"), NULL, seed);
    FakeLine line = POOR_LINE;
    line.loss = 0.2;
    Member *members[3];
    members[0] = party_watch(party, "ada", line, "T1");
    members[1] = party_watch(party, "bob", line, "T1");
    members[2] = party_invite(party, (ClientSetup){.name = "cy"}, line, 0);
    members[2]->watching = true;
    for (uint32_t i = 0; i < 40; i++) {
        rh_client_command(members[0]->client, "switch W1 loop");
        rh_client_command(members[1]->client, "switch W1 main");
        party_run(party, 0.05);
    }
    party_run(party, 8);
    for (uint32_t i = 0; i < COUNT_OF(members); i++) {
        assert_int_equal(json_array_size(members[i]->replies), i < 2 ? 40 : 0);
        assert_memory_equal(client_settings(members[i]->client)->choice,
                            sim_fleet(party->sim)->settings.choice,
                            track_leg_count(party->world->track));
    }
    party_do(party, members[0], "take T1");
    party_do(party, members[0], "speed 40 10");
    for (uint32_t i = 0; i < 60; i++) {
        rh_client_command(members[1]->client, i % 2 == 0 ? "switch W1 loop" : "switch W1 main");
        party_run(party, 0.5);
    }
    for (uint32_t i = 0; i < COUNT_OF(members); i++) {
        assert_true(member_train(members[i], "T1")->vehicles[0].body.x > 690);
        assert_near(members[i]->accuracy.worst_m, 0, 0.5); // the two branches are 10 m apart
    }
    party_free(party);
}

TEST(all_agree_on_a_switch_that_two_fight_over) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        fight_over_a_switch(seed);
    }
}

TEST(the_panel_answers_at_once_and_then_follows_the_server) {
    Party *party = party_create(LOOP_WORLD("realistic"), NULL, 3);
    Member *driver = party_join(party, "ada", POOR_LINE);
    rh_cab cab;
    assert_false(rh_client_cab(driver->client, &cab));
    party_do(party, driver, "take T1");
    assert_string_equal(rh_client_seat(driver->client), "T1");
    assert_null(rh_client_ahead(driver->client));
    rh_client_command(driver->client, "throttle 0.6");
    for (uint32_t i = 0; i < 2 * TICK_HZ; i++) {
        assert_true(rh_client_cab(driver->client, &cab));
        assert_near(cab.throttle, 0.6, 1e-9);
        party_tick(party);
    }
    assert_contains(rh_client_ahead(driver->client), "limit");
    party_do(party, driver, "speed 0");
    party_run(party, 10);
    assert_true(rh_client_cab(driver->client, &cab));
    assert_true(cab.has_desired_speed);
    assert_near(cab.throttle, fleet_find(sim_fleet(party->sim), "T1")->cab.throttle, 0.005);
    party_do(party, driver, "leave");
    assert_false(rh_client_cab(driver->client, &cab));
    party_free(party);
}

TEST(events_and_aspects_come_with_the_motion_that_they_belong_to) {
    Party *party = party_create(NULL, NULL, 4);
    Member *seer = party_watch(party, "ada", (FakeLine){.delay_s = 0.075, .jitter_s = 0.02}, NULL);
    rh_client_want_all_events(seer->client, true);
    rh_client_open_map(seer->client, -7000, -7000, 9000, 9000);
    size_t told = 0;
    for (uint32_t i = 0; i < 600 * TICK_HZ && told < 3; i++) {
        party_tick(party);
        for (; told < json_array_size(seer->news); told++) {
            const json_t *time = json_object_get(json_array_get(seer->news, told), "t");
            assert_near(seer->frame->time_s - json_number_value(time), 0.02, 0.021);
        }
    }
    assert_true(told >= 3);
    // With the server stopped at a snapshot, the frames catch up with it.
    party_run(party, (double)(63 - sim_tick(party->sim) % 3) * TICK_S);
    party->stalled = true;
    party_run(party, 1);
    const World *world = party->world;
    for (uint32_t i = 0; i < world->signals.count; i++) {
        const Vec3 at = cursor_pose(world->track, NULL, world->signals.items[i].place).at;
        if (fabs(at.x - 1000) < 7900 && fabs(at.y - 1000) < 7900) {
            assert_int_equal(client_aspects(seer->client)[i], sim_aspects(party->sim)[i]);
        }
    }
    party_free(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_wagon_is_within_5_cm_on_a_good_line),
        cmocka_unit_test(a_poor_line_is_accurate_and_adds_at_most_200_ms),
        cmocka_unit_test(a_fifth_of_all_packets_may_be_lost),
        cmocka_unit_test(every_wagon_is_within_5_cm_whenever_a_stream_stalls),
        cmocka_unit_test(the_first_frames_of_a_running_world_are_right),
        cmocka_unit_test(a_stop_is_never_overdrawn_though_the_server_stalls),
        cmocka_unit_test(a_creeping_train_is_drawn_in_its_place_after_a_pause),
        cmocka_unit_test(a_real_railway_is_drawn_where_the_server_has_it),
        cmocka_unit_test(a_locomotive_is_drawn_turning_with_its_turntable),
        cmocka_unit_test(a_crash_is_not_drawn_through_the_buffer_stop),
        cmocka_unit_test(all_agree_on_a_switch_that_two_fight_over),
        cmocka_unit_test(the_panel_answers_at_once_and_then_follows_the_server),
        cmocka_unit_test(events_and_aspects_come_with_the_motion_that_they_belong_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
