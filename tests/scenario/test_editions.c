// Edits as clients, the journal and a restart see them.
#include "proto/world_codec.h"
#include "store/history/history.h"
#include "store/history/recovery.h"
#include "support/check.h"
#include "support/party.h"

#define AUTOSAVE_S 5
#define SPUR "build pieces {id: spur, kind: straight, from: L0.end, length_m: 200}"

typedef struct {
    FakeDisk *disk;
    Party *party;
    CoreConfig config;
    Member *ada; // builds
    Member *bob; // drives T0, and watches it
} Club;

static Club begin(FakeLine line) {
    Club club = {.config = party_config()};
    club.config.default_role = ROLE_ADMIN;
    club.party = party_saved_yard(&club.disk, 3, AUTOSAVE_S, &club.config);
    club.ada = party_join(club.party, "ada", GOOD_LINE);
    club.bob = party_watch(club.party, "bob", line, "T0");
    party_do(club.party, club.bob, "take T0");
    party_do(club.party, club.bob, "speed 60");
    party_do(club.party, club.ada, "remove T1");
    party_run(club.party, 3);
    return club;
}

static void end(const Club *club) {
    party_free(club->party);
    fake_disk_free(club->disk);
}

static bool has_track(const Party *party, const char *name) {
    return !ID_IS_NULL(track_find_run(sim_world(party->sim)->track, name));
}

static void assert_sees_the_servers_world(const Party *party, const Member *member) {
    Bytes own = {0};
    Bytes servers = {0};
    world_encode(client_world(member->client), &own);
    world_encode(sim_world(party->sim), &servers);
    assert_int_equal(own.count, servers.count);
    assert_memory_equal(own.items, servers.items, own.count);
    ARRAY_FREE(&own);
    ARRAY_FREE(&servers);
}

static void assert_replays(const Club *club) {
    Error error = {0};
    REQUIRE(core_finish(club->party->core, &error), error.message);
    HistoryReport report;
    Database *save = save_open(fake_disk_interface(club->disk), PARTY_SAVE, &error);
    Sim *sim = history_replay(save, NULL, &(HistoryWatcher){0}, &report, &error);
    assert_int_equal(report.mismatches + report.damaged + report.gaps + report.foreign, 0);
    assert_true(report.matches > 0 && report.first_tick == 0);
    assert_int_equal(sim_hash(sim), sim_hash(club->party->sim));
    assert_int_equal(sim_world(sim)->edition.stamp, sim_world(club->party->sim)->edition.stamp);
    sim_free(sim);
    database_close(save);
}

TEST(a_client_follows_edits_on_the_same_connection_and_never_loses_its_train) {
    static const char *const edits[] = {SPUR, "demolish tracks L1", "terrain raise 0 0 100", "undo",
                                        "build signals {id: X, track: L0, at_m: 9000}"};
    const Club club = begin(POOR_LINE);
    double shown_s = 0;
    for (uint32_t i = 0; i < COUNT_OF(edits) * 2 * TICK_HZ; i++) {
        if (i % (2 * TICK_HZ) == 0) {
            rh_client_command(club.ada->client, edits[i / (2 * TICK_HZ)]);
        }
        party_tick(club.party);
        assert_int_equal(club.bob->state, RH_PLAYING);
        assert_non_null(member_train(club.bob, "T0"));
        assert_true(club.bob->frame->time_s >= shown_s);
        shown_s = club.bob->frame->time_s;
    }
    assert_near(shown_s, sim_time_s(club.party->sim), 0.5);
    assert_int_equal(client_editions(club.bob->client), 1 + COUNT_OF(edits));
    assert_int_equal(client_figures(club.bob->client).reconnections, 0);
    assert_string_equal(rh_client_seat(club.bob->client), "T0");
    assert_sees_the_servers_world(club.party, club.bob);
    assert_sees_the_servers_world(club.party, party_join(club.party, "late", GOOD_LINE));
    assert_replays(&club);
    end(&club);
}

TEST(commands_wait_for_their_own_edit) {
    const Club club = begin(GOOD_LINE);
    rh_client_command(club.ada->client, SPUR);
    rh_client_command(club.bob->client, "build pieces {kind: shed, from: L2.end}");
    rh_client_command(club.ada->client, "spawn spur 100 loco");
    party_run(club.party, 1);
    const size_t count = json_array_size(club.ada->replies);
    assert_true(reply_is_ok(json_array_get(club.ada->replies, count - 1)));
    assert_int_equal(sim_fleet(club.party->sim)->train_count, 3);
    assert_int_equal(sim_world(club.party->sim)->scenery.count, 1);
    end(&club);
}

// Of the last so many, from 1.
static const json_t *reply_before(const Member *member, size_t count) {
    return json_array_get(member->replies, json_array_size(member->replies) - count);
}

static const char *error_of(const json_t *reply) {
    return json_string_value(json_object_get(reply, "error"));
}

TEST(a_preview_has_the_reply_of_its_edit_and_neither_makes_it_nor_holds_up_another) {
    const Club club = begin(GOOD_LINE);
    party_do(club.party, club.ada, "preview " SPUR);
    assert_false(has_track(club.party, "spur"));
    const json_t *foreseen = json_object_get(reply_before(club.ada, 1), "changes");
    party_do(club.party, club.ada, SPUR);
    assert_true(json_equal(foreseen, json_object_get(reply_before(club.ada, 1), "changes")));

    static const char *const lines[][2] = {
        {"preview demolish tracks L0", "track_occupied"},
        {"preview undo", "too_soon"},
    };
    for (uint32_t i = 0; i < COUNT_OF(lines); i++) {
        rh_client_command(club.ada->client, lines[i][0]);
    }
    party_run(club.party, 1);
    for (uint32_t i = 0; i < COUNT_OF(lines); i++) {
        assert_string_equal(error_of(reply_before(club.ada, COUNT_OF(lines) - i)), lines[i][1]);
    }

    rh_client_command(club.ada->client, "preview demolish tracks L1");
    rh_client_command(club.ada->client, "undo");
    party_run(club.party, 1);
    assert_string_equal(error_of(reply_before(club.ada, 2)), "outdated");
    assert_true(has_track(club.party, "L1") && !has_track(club.party, "spur"));
    assert_replays(&club);
    end(&club);
}

TEST(one_who_was_cut_off_meanwhile_fetches_the_world_and_keeps_their_seat) {
    const Club club = begin(GOOD_LINE);
    club.bob->line.cut = true;
    party_run(club.party, 6);
    party_do(club.party, club.ada, "demolish tracks L1");
    club.bob->line.cut = false;
    party_run(club.party, 6);
    assert_int_equal(club.bob->state, RH_PLAYING);
    assert_string_equal(party_driver(club.party, "T0"), "bob");
    assert_sees_the_servers_world(club.party, club.bob);
    end(&club);
}

TEST(a_paused_world_is_built_in) {
    const Club club = begin(GOOD_LINE);
    party_do(club.party, club.ada, "pause");
    party_do(club.party, club.ada, SPUR);
    party_do(club.party, club.ada, "remove T2");
    party_run(club.party, 2);
    assert_sees_the_servers_world(club.party, club.bob);
    assert_int_equal(club.bob->frame->train_count, 1);
    end(&club);
}

TEST(a_power_cut_loses_no_edit_that_was_acknowledged_nor_the_means_to_undo_it) {
    const Club club = begin(GOOD_LINE);
    party_do(club.party, club.ada, "demolish tracks L1");
    party_run(club.party, AUTOSAVE_S + 1);
    party_do(club.party, club.ada, SPUR);
    fake_disk_stop_after(club.disk, 0);
    party_crash(club.party);
    fake_disk_restart(club.disk, 0);
    Error error;
    REQUIRE(party_revive(club.party, club.disk, AUTOSAVE_S, &club.config, &error), error.message);
    assert_true(has_track(club.party, "spur") && !has_track(club.party, "L1"));
    assert_knock(club.party, HOME, "", .name = "ada", .identity = club.ada->identity);
    party_do(club.party, party_newest(club.party), "undo");
    party_do(club.party, party_newest(club.party), "undo");
    assert_true(!has_track(club.party, "spur") && has_track(club.party, "L1"));
    assert_replays(&club);
    end(&club);
}

TEST(editions_share_one_copy_of_their_base) {
    const Club club = begin(GOOD_LINE);
    for (uint32_t i = 0; i < 2; i++) {
        party_do(club.party, club.ada, "terrain raise 0 0 100");
        party_do(club.party, club.ada, "save");
    }
    assert_replays(&club);
    Database *save = save_open(fake_disk_interface(club.disk), PARTY_SAVE, &(Error){0});
    assert_int_equal(database_run(save, "SELECT count(*) FROM editions WHERE base = 0", NULL), 1);
    assert_int_equal(database_run(save, "SELECT count(*) FROM editions WHERE base != 0", NULL), 2);
    database_close(save);
    end(&club);
}

TEST(a_rollback_takes_edits_back_too) {
    const Club club = begin(GOOD_LINE);
    party_do(club.party, club.ada, SPUR);
    party_run(club.party, 2 * AUTOSAVE_S);
    party_do(club.party, club.ada, "demolish tracks L1");
    party_run(club.party, 2);
    party_do(club.party, club.ada, "rollback 3");
    party_run(club.party, 3);
    assert_true(has_track(club.party, "spur") && has_track(club.party, "L1"));
    assert_sees_the_servers_world(club.party, club.bob);
    assert_replays(&club);
    end(&club);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_follows_edits_on_the_same_connection_and_never_loses_its_train),
        cmocka_unit_test(commands_wait_for_their_own_edit),
        cmocka_unit_test(one_who_was_cut_off_meanwhile_fetches_the_world_and_keeps_their_seat),
        cmocka_unit_test(a_paused_world_is_built_in),
        cmocka_unit_test(a_power_cut_loses_no_edit_that_was_acknowledged_nor_the_means_to_undo_it),
        cmocka_unit_test(a_rollback_takes_edits_back_too),
        cmocka_unit_test(
            a_preview_has_the_reply_of_its_edit_and_neither_makes_it_nor_holds_up_another),
        cmocka_unit_test(editions_share_one_copy_of_their_base),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
