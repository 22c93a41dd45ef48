// What a client is sent, and what that costs.
#include "support/check.h"
#include "support/party.h"

#define UDP_HEADER_BYTES 28

static Party *yard(uint32_t lines, uint32_t wagons, const char *train_fields) {
    char *world = party_yard("realistic", lines, wagons, train_fields);
    Party *party = party_create(world, NULL, lines);
    free(world);
    return party;
}

// With the headers of ENet, UDP and IP.
static double bytes_per_s(Party *party, const Member *member, double duration_s) {
    const ClientFigures before = client_figures(member->client);
    party_run(party, duration_s);
    const ClientFigures after = client_figures(member->client);
    assert_near((double)(after.snapshots - before.snapshots) / duration_s, 20, 0.5);
    return (double)(after.bytes_received - before.bytes_received +
                    UDP_HEADER_BYTES * (after.snapshots - before.snapshots)) /
           duration_s;
}

static double settled_cost(uint32_t lines, const char *train_fields, double look_x) {
    Party *party = yard(lines, 20, train_fields);
    Member *member = party_join(party, "ada", GOOD_LINE);
    rh_client_look_at(member->client, look_x, 0);
    party_run(party, 2);
    const double cost = bytes_per_s(party, member, 10);
    party_free(party);
    return cost;
}

TEST(standing_trains_and_far_trains_cost_nothing) {
    const double alone = settled_cost(1, "", 8000);
    assert_true(alone <= 1500);
    assert_near(settled_cost(100, "", 8000), alone, 1);
    assert_near(settled_cost(100, ", speed_kmh: 60", 16000), alone, 1);
}

TEST(a_hundred_rolling_trains_fit_in_14_kB_a_second) {
    const double alone = settled_cost(1, ", speed_kmh: 60", 8000);
    const double crowd = settled_cost(100, ", speed_kmh: 60", 8000);
    assert_true(crowd <= 14000);
    assert_true((crowd - alone) / 99 <= 120);
}

TEST(detail_reaches_2_km_from_any_part_of_a_train) {
    Party *party = yard(1, 300, ""); // from x = 8,000 back to about 4,380
    Member *member = party_watch(party, "ada", GOOD_LINE, NULL);
    const struct {
        double x, y;
        uint32_t trains;
    } views[] = {{9990, 0, 1}, {10400, 0, 0}, {6100, 1990, 1}, {6100, 2400, 0}, {2400, 0, 1}};
    for (uint32_t i = 0; i < COUNT_OF(views); i++) {
        rh_client_look_at(member->client, views[i].x, views[i].y);
        party_run(party, 1);
        assert_int_equal(member->frame->train_count, views[i].trains);
    }
    rh_client_look_at(member->client, 19000, 0);
    party_do(party, member, "take T0");
    party_run(party, 1);
    assert_non_null(member_train(member, "T0"));
    party_free(party);
}

TEST(a_followed_train_that_comes_later_is_found_however_thin_the_snapshots) {
    Party *party = yard(2, 1, "");
    Member *members[3];
    for (uint32_t i = 0; i < COUNT_OF(members); i++) {
        members[i] = party_watch(party, (const char *[]){"ada", "bob", "eve"}[i], GOOD_LINE, "T2");
    }
    core_thin_snapshots(party->core, 2);
    party_run(party, 1);
    Command spawn;
    assert_true(command_parse("spawn L0 19000 diesel", &spawn, &(Error){0}));
    json_decref(sim_apply(party->sim, &(Actor){{99}, "host", ROLE_ADMIN}, &spawn));
    party_run(party, 1);
    for (uint32_t i = 0; i < COUNT_OF(members); i++) {
        assert_non_null(member_train(members[i], "T2"));
    }
    party_free(party);
}

TEST(more_trains_than_fit_take_turns_and_none_starves) {
    Party *party = yard(700, 4, ", speed_kmh: 60");
    Member *member = party_invite(party, (ClientSetup){.name = "ada"}, GOOD_LINE, 0);
    rh_client_look_at(member->client, 8100, 1750);
    member->watching = true;
    member->line.bytes_per_s = 12000;
    assert_int_equal(party_await(party, member), RH_PLAYING);
    party_run(party, 12);
    member->accuracy = (Accuracy){0};
    party_run(party, 3);
    assert_int_equal(member->frame->train_count, 700);
    assert_true(member->accuracy.strays * 100 <= member->accuracy.positions);
    assert_near(member->accuracy.longest_delay_s, 0, 1);
    assert_int_equal(fake_net_figures(party->net).oversize_packets, 0);
    party_free(party);
}

TEST(the_first_frame_has_every_train_in_view) {
    Party *party = yard(100, 20, ", speed_kmh: 60");
    const Member *member = party_watch(party, "ada", POOR_LINE, NULL);
    for (uint32_t i = 0; i < TICK_HZ; i++) {
        assert_int_equal(member->frame->train_count, 100);
        party_tick(party);
    }
    party_free(party);
}

TEST(a_train_that_has_come_into_view_stays_while_the_rest_arrive) {
    Party *party = yard(200, 20, ", speed_kmh: 60");
    Member *member = party_watch(party, "ada", POOR_LINE, NULL);
    rh_client_look_at(member->client, 19000, 0);
    party_run(party, 2);
    assert_int_equal(member->frame->train_count, 0);
    rh_client_look_at(member->client, 8000, 0);
    uint32_t count = 0;
    for (uint32_t i = 0; i < 6 * TICK_HZ; i++) {
        party_tick(party);
        assert_in_range(member->frame->train_count, count, 200);
        count = member->frame->train_count;
    }
    assert_int_equal(count, 200);
    party_free(party);
}

TEST(a_train_too_varied_for_one_datagram_still_arrives) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fputs("railhead: 1\ntracks: [{id: a, points: [[0, 0], [9000, 0]]}]\nstock:\n", stream);
    for (uint32_t i = 0; i < CONSIST_MAX; i++) {
        fprintf(stream, "  - {id: s%u, length_m: 12, mass_t: 40, coupler: {slack_m: 0.%u}}\n", i,
                i % 4 < 2 ? 0U : 9U);
    }
    fputs("trains: [{id: T, track: a, at_m: 6000, speed_kmh: 20, consist: [s0", stream);
    for (uint32_t i = 1; i < CONSIST_MAX; i++) {
        fprintf(stream, ", s%u", i);
    }
    fputs("]}]\n", stream);
    fclose(stream);
    Party *party = party_create(text, NULL, 1);
    free(text);
    const Member *member = party_watch(party, "ada", POOR_LINE, "T");
    party_run(party, 5);
    assert_int_equal(member_count_vehicles(member), CONSIST_MAX);
    assert_true(member->accuracy.strays * 100 <= member->accuracy.positions);
    assert_in_range(fake_net_figures(party->net).oversize_packets, 1, 3);
    party_free(party);
}

TEST(the_map_has_the_trains_in_its_area_about_once_a_second) {
    Party *party = yard(400, 1, ", speed_kmh: 36");
    Member *member = party_join(party, "ada", POOR_LINE);
    rh_client_look_at(member->client, 19000, 0);
    rh_client_open_map(member->client, 0, -100, 20000, 1000);
    party_run(party, 6);
    uint32_t count = 0;
    const rh_map_train *trains = rh_client_map_trains(member->client, &count);
    assert_in_range(count, 201, 240); // those on it, and a margin
    for (uint32_t i = 0; i < count; i++) {
        assert_near(trains[i].y, 5 * i, 0.5);
        assert_near(trains[i].x, 8000 + 10 * trains[i].time_s, 2);
        assert_near(trains[i].time_s, sim_time_s(party->sim), 3.2);
        assert_near(trains[i].heading_deg, 90, 0.5);
    }
    rh_client_open_map(member->client, 0, 0, 1000, 1000);
    party_run(party, 4);
    rh_client_map_trains(member->client, &count);
    assert_int_equal(count, 0);
    party_free(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(standing_trains_and_far_trains_cost_nothing),
        cmocka_unit_test(a_hundred_rolling_trains_fit_in_14_kB_a_second),
        cmocka_unit_test(detail_reaches_2_km_from_any_part_of_a_train),
        cmocka_unit_test(a_followed_train_that_comes_later_is_found_however_thin_the_snapshots),
        cmocka_unit_test(more_trains_than_fit_take_turns_and_none_starves),
        cmocka_unit_test(the_first_frame_has_every_train_in_view),
        cmocka_unit_test(a_train_that_has_come_into_view_stays_while_the_rest_arrive),
        cmocka_unit_test(a_train_too_varied_for_one_datagram_still_arrives),
        cmocka_unit_test(the_map_has_the_trains_in_its_area_about_once_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
