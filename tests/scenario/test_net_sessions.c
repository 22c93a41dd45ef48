// Joining, leaving, and connections that break.
#include "support/check.h"
#include "support/party.h"

static Party *small_yard(uint64_t seed) {
    char *world = party_yard("arcade", 2, 3, "");
    Party *party = party_create(world, NULL, seed);
    free(world);
    return party;
}

TEST(a_frozen_client_costs_little_and_is_back_in_its_seat_within_2_s) {
    Party *party = party_create(NULL, NULL, 1);
    Member *ada = party_watch(party, "ada", POOR_LINE, "express");
    Member *bob = party_join(party, "bob", GOOD_LINE);
    party_do(party, ada, "take express");
    rh_client_command(ada->client, "signals");
    party_tick(party);
    ada->frozen = true;
    for (uint32_t i = 0; i < 60; i++) {
        rh_client_command(bob->client, "say are you there?");
        party_run(party, 1);
    }
    const json_t *players = json_object_get(party_do(party, bob, "players"), "players");
    assert_true(json_is_true(json_object_get(json_array_get(players, 0), "away")));
    assert_string_not_equal(party_refusal(party, bob, "take express"), "");
    assert_in_range(fake_net_figures(party->net).largest_queue_bytes, 1, 70000);

    ada->frozen = false;
    party_run(party, 2);
    assert_int_equal(ada->state, RH_PLAYING);
    assert_string_equal(rh_client_seat(ada->client), "express");
    assert_string_equal(member_train(ada, "express")->driver, "ada");
    assert_near(ada->frame->time_s, sim_time_s(party->sim), 0.3);
    party_run(party, 2);
    assert_int_equal(json_array_size(ada->replies), 2);
    assert_int_equal(member_count_news(ada, "are you there?"), 60);
    party_free(party);
}

TEST(a_seat_is_kept_for_120_s_and_freed_at_once_by_leaving) {
    Party *party = small_yard(2);
    Member *ada = party_join(party, "ada", GOOD_LINE);
    Member *bob = party_join(party, "bob", GOOD_LINE);
    party_do(party, ada, "take T0");
    ada->frozen = true;
    party_run(party, 120);
    assert_string_not_equal(party_refusal(party, bob, "take T0"), "");
    party_run(party, 6);
    party_do(party, bob, "take T0");

    ada->frozen = false;
    party_run(party, 1);
    assert_int_equal(ada->state, RH_PLAYING);
    assert_null(rh_client_seat(ada->client));
    assert_int_equal(member_count_news(ada, "did not keep your seat"), 1);
    party_leave(bob);
    party_run(party, 0.1);
    party_do(party, ada, "take T0");
    party_free(party);
}

TEST(a_player_whose_client_crashed_takes_the_seat_again) {
    Party *party = small_yard(3);
    Member *crashed = party_join(party, "ada", GOOD_LINE);
    party_do(party, crashed, "take T0");
    crashed->frozen = true;
    party_run(party, 10);
    Member *again = party_invite(party, (ClientSetup){.name = "ada", .identity = crashed->identity},
                                 GOOD_LINE, 0);
    party_do(party, again, "take T0");
    assert_string_equal(party_driver(party, "T0"), "ada");
    party_free(party);
}

TEST(onlookers_leave_no_trace_in_the_world) {
    Party *visited = party_create(NULL, NULL, 4);
    for (uint32_t i = 0; i < 100; i++) {
        char *name = text_format("guest%u", i);
        Member *guest = party_join(visited, name, i % 2 == 0 ? GOOD_LINE : POOR_LINE);
        free(name);
        rh_client_open_map(guest->client, -9000, -9000, 9000, 9000);
        party_do(visited, guest, i % 3 == 0 ? "trains" : "show express");
        guest->frozen = i % 5 == 0;
        if (!guest->frozen) {
            party_leave(guest);
        }
    }
    party_run(visited, 130);
    Party *quiet = party_create(NULL, NULL, 4);
    while (sim_tick(quiet->sim) < sim_tick(visited->sim)) {
        sim_step(quiet->sim);
    }
    assert_int_equal(sim_hash(visited->sim), sim_hash(quiet->sim));
    party_free(quiet);
    party_free(visited);
}

// A thousand lines, each with a train, and with bends that do not compress.
static char *large_world(void) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    Random random = {5};
    fputs("railhead: 1\nphysics: arcade\nsignals: []\n"
          "stock: [{id: w, length_m: 12, mass_t: 40}]\ntracks:\n",
          stream);
    for (uint32_t i = 0; i < 1000; i++) {
        fprintf(stream, "  - {id: L%u, points: [[0, %u]", i, 100 * i);
        for (uint32_t x = 200; x <= 4000; x += 200) {
            fprintf(stream, ", [%u, %.9f]", x, 100.0 * i + random_between(&random, -3, 3));
        }
        fputs("]}\n", stream);
    }
    fputs("trains:\n", stream);
    for (uint32_t i = 0; i < 1000; i++) {
        fprintf(stream, "  - {id: T%u, consist: [w, w], track: L%u, at_m: 500}\n", i, i);
    }
    fclose(stream);
    return text;
}

TEST(a_slow_download_completes_while_another_stalls) {
    char *world = large_world();
    Party *party = party_create(world, NULL, 5);
    free(world);
    Member *player = party_join(party, "ada", GOOD_LINE);
    const double world_bytes = (double)client_figures(player->client).bytes_received;
    assert_true(world_bytes > 100000);
    const FakeLine slow = {.delay_s = 0.05, .bytes_per_s = 20000};
    Member *stalled = party_invite(party, (ClientSetup){.name = "bob"}, slow, 0);
    party_run(party, 2);
    stalled->frozen = true;

    Member *joiner = party_invite(party, (ClientSetup){.name = "cy"}, slow, 0);
    const double start_s = party->now_s;
    const uint64_t snapshots = client_figures(player->client).snapshots;
    for (double progress = 0; joiner->state != RH_PLAYING && party->now_s < start_s + 60;) {
        party_tick(party);
        assert_near(rh_client_download_progress(joiner->client), progress + 0.02, 0.0201);
        progress = rh_client_download_progress(joiner->client);
    }
    const double taken_s = party->now_s - start_s;
    assert_near(taken_s, world_bytes / 20000, 2.5);
    assert_near((double)(client_figures(player->client).snapshots - snapshots), 20 * taken_s, 1.01);
    assert_in_range(fake_net_figures(party->net).largest_queue_bytes, 1, 70000);

    // The other goes on from where it stopped.
    const double progress = rh_client_download_progress(stalled->client);
    stalled->frozen = false;
    party_run(party, 1);
    assert_true(progress > 0.05 && rh_client_download_progress(stalled->client) > progress);
    assert_int_equal(party_await(party, stalled), RH_PLAYING);
    party_free(party);
}

static void survive_tampering(uint64_t seed) {
    Party *party = small_yard(seed);
    Member *bob = party_join(party, "bob", GOOD_LINE);
    FakeLine line = POOR_LINE;
    line.tampering = 0.08;
    Member *ada = party_join(party, "ada", line);
    party_do(party, ada, "take T0");
    for (uint32_t i = 0; i < 40; i++) {
        char *say = text_format("say <%u>", i);
        party_do(party, ada, say);
        free(say);
        party_run(party, 1);
    }
    ada->line.tampering = 0;
    party_run(party, 10);
    for (uint32_t i = 0; i < 40; i++) {
        char *said = text_format("<%u>", i);
        assert_int_equal(member_count_news(bob, said), 1);
        assert_int_equal(member_count_news(ada, said), 1);
        free(said);
    }
    assert_int_equal(json_array_size(ada->replies), 41);
    assert_true(client_figures(ada->client).reconnections > 0);
    assert_string_equal(party_driver(party, "T0"), "ada");
    assert_int_equal(json_array_size(json_object_get(party_do(party, bob, "players"), "players")),
                     2);
    party_free(party);
}

TEST(altered_replayed_and_random_packets_cause_no_action) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        survive_tampering(seed);
    }
}

// The reliable channel alone would take over a second for one command in a hundred.
TEST(commands_are_prompt_when_a_fifth_of_all_packets_is_lost) {
    Party *party = small_yard(8);
    FakeLine line = POOR_LINE;
    line.loss = 0.2;
    Member *ada = party_join(party, "ada", line);
    party_do(party, ada, "take T0");
    for (uint32_t i = 0; i < 300; i++) {
        const double sent_s = sim_time_s(party->sim);
        const json_t *reply = party_do(party, ada, "horn");
        assert_near(json_number_value(json_object_get(reply, "t")), sent_s, 0.5);
        assert_near(sim_time_s(party->sim), sent_s, 1.5);
    }
    party_free(party);
}

TEST(every_line_gets_one_reply_in_order) {
    Party *party = small_yard(6);
    Member *ada = party_invite(party, (ClientSetup){.name = "ada"}, POOR_LINE, 0);
    char *endless = text_format("say %5000d", 1);
    const char *const lines[][2] = {
        {"tarins", "unknown_command"}, {"help", NULL},
        {endless, "too_long"},         {"wait 1", "scripts_only"},
        {"say \x1B[2J", "bad_text"},   {"say \xC0\xAF", "bad_text"},
        {"kick ada", "not_allowed"},   {"show T0", NULL},
    };
    assert_false(rh_client_command(ada->client, "  # a comment"));
    for (uint32_t i = 0; i < 600; i++) {
        assert_true(rh_client_command(ada->client, lines[i % COUNT_OF(lines)][0]));
    }
    party_run(party, 4);
    assert_in_range(json_array_size(ada->replies), 1, 240 + 4 * 60); // the burst, then the rate
    party_run(party, 60);
    assert_int_equal(json_array_size(ada->replies), 600);
    for (uint32_t i = 0; i < 600; i++) {
        const json_t *reply = json_array_get(ada->replies, i);
        const char *error = lines[i % COUNT_OF(lines)][1];
        assert_true(json_is_number(json_object_get(reply, "t")));
        assert_int_equal(json_is_true(json_object_get(reply, "ok")), error == NULL);
        if (error != NULL) {
            assert_string_equal(json_string_value(json_object_get(reply, "error")), error);
        }
    }
    free(endless);
    party_free(party);
}

TEST(a_client_hears_that_the_server_has_closed_or_gives_up_on_one_that_is_gone) {
    Party *party = small_yard(7);
    Member *ada = party_join(party, "ada", GOOD_LINE);
    Member *bob = party_join(party, "bob", GOOD_LINE);
    Member *cy = party_invite(party, (ClientSetup){.name = "cy"}, (FakeLine){.cut = true}, 0);
    bob->line.cut = true;
    core_free(party->core);
    party->core = NULL;
    party->stalled = true;
    party_run(party, 10);
    assert_string_equal(rh_client_failure_name(ada->client), "closing");
    assert_string_equal(rh_client_failure_name(cy->client), "no_answer");
    assert_int_equal(bob->state, RH_RECONNECTING);
    assert_string_equal(party_refusal(party, bob, "players"), "connection_lost");
    assert_string_equal(rh_client_failure_name(bob->client), "connection_lost");
    assert_string_equal(party_refusal(party, ada, "players"), "closing");
    party_free(party);
}

TEST(a_peer_may_be_lost_before_it_has_connected) {
    Party *party = small_yard(8);
    FakeLine line = {.delay_s = 1};
    Transport *stranger = fake_net_client(party->net, &line, 1);
    const PeerId peer = stranger->methods->connect(stranger);
    line.delay_s = 0;
    stranger->methods->drop(stranger, peer, false);
    party_run(party, 2);
    party_do(party, party_join(party, "ada", GOOD_LINE), "players");
    transport_free(stranger);
    party_free(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frozen_client_costs_little_and_is_back_in_its_seat_within_2_s),
        cmocka_unit_test(a_seat_is_kept_for_120_s_and_freed_at_once_by_leaving),
        cmocka_unit_test(a_player_whose_client_crashed_takes_the_seat_again),
        cmocka_unit_test(onlookers_leave_no_trace_in_the_world),
        cmocka_unit_test(a_slow_download_completes_while_another_stalls),
        cmocka_unit_test(altered_replayed_and_random_packets_cause_no_action),
        cmocka_unit_test(commands_are_prompt_when_a_fifth_of_all_packets_is_lost),
        cmocka_unit_test(every_line_gets_one_reply_in_order),
        cmocka_unit_test(a_client_hears_that_the_server_has_closed_or_gives_up_on_one_that_is_gone),
        cmocka_unit_test(a_peer_may_be_lost_before_it_has_connected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
