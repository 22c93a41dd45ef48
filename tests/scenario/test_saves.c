// Saving, resuming and their mishaps, with the real server and clients on a fake disk.
#include "load/load.h"
#include "store/history/history.h"
#include "support/check.h"
#include "support/party.h"
#include "support/traffic.h"
#include "support/worlds.h"

#define NO_AUTOSAVE_S 3600

typedef struct {
    FakeDisk *disk;
    Party *party;
    Identity identity;
    Member *ada;    // an admin
    char log[8192]; // warnings and errors
} Fixture;

static void keep_log(void *context, const LogRecord *record) {
    Fixture *fixture = context;
    if (record->level >= LOG_WARNING) {
        strncat(fixture->log, record->message, sizeof fixture->log - strlen(fixture->log) - 1);
    }
}

static void resume(Fixture *fixture) {
    CoreConfig config = party_config();
    config.default_role = ROLE_ADMIN;
    Error error = {0};
    fixture->party = party_resume(fixture->disk, NO_AUTOSAVE_S, &config, 1, &error);
    REQUIRE(fixture->party != NULL, error.message);
    fixture->ada = party_invite(
        fixture->party, (ClientSetup){.name = "ada", .identity = fixture->identity}, GOOD_LINE, 0);
    assert_int_equal(party_await(fixture->party, fixture->ada), RH_PLAYING);
}

static void cut_power(Fixture *fixture) {
    fake_disk_stop_after(fixture->disk, 0);
    party_free(fixture->party);
    fixture->party = NULL;
    fake_disk_restart(fixture->disk, LOSS_ALL);
}

static int set_up(void **state) {
    Fixture *fixture = *state = NEW(Fixture, 1);
    fixture->disk = fake_disk_create(1);
    fixture->identity = identity_generate();
    log_redirect(keep_log, fixture);
    party_begin_save(fixture->disk, load_world(NULL, NULL, NULL, &(Error){0}));
    resume(fixture);
    return 0;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    if (fixture->party != NULL) {
        party_free(fixture->party);
    }
    log_redirect(NULL, NULL);
    fake_disk_free(fixture->disk);
    free(fixture);
    return 0;
}

static void command(Fixture *fixture, const char *line) {
    party_do(fixture->party, fixture->ada, line);
}

static bool has_train(const Fixture *fixture, const char *name) {
    return fleet_find(sim_fleet(fixture->party->sim), name) != NULL;
}

static int64_t run_sql(const Fixture *fixture, const char *sql) {
    Error error = {0};
    Database *save =
        database_open(fake_disk_interface(fixture->disk), PARTY_SAVE, &save_schema, &error);
    const int64_t result = database_run(save, sql, NULL);
    REQUIRE(database_check(save, &error), error.message);
    database_close(save);
    return result;
}

static HistoryReport replay(const Fixture *fixture) {
    Error error;
    HistoryReport report;
    Database *save = save_open(fake_disk_interface(fixture->disk), PARTY_SAVE, &error);
    World *world = save_read_world(save, &error);
    sim_free(history_replay(save, world, &(HistoryWatcher){0}, &report, &error));
    world_free(world);
    database_close(save);
    return report;
}

static bool has_file(const Fixture *fixture, const char *path) {
    const Disk *disk = fake_disk_interface(fixture->disk);
    return disk->size(disk, path) > 0;
}

// A checkpoint in the middle, and a command on either side of it.
static void make_history(Fixture *fixture) {
    party_run(fixture->party, 2);
    command(fixture, "remove spare");
    command(fixture, "save");
    party_run(fixture->party, 2);
    command(fixture, "remove freight");
    party_run(fixture->party, 2);
    cut_power(fixture);
}

static void a_reply_waits_for_the_disk_unless_it_is_a_levers(void **state) {
    Fixture *fixture = *state;
    command(fixture, "take spare");
    fixture->party->disk_stalled = true;
    command(fixture, "throttle 0.5");
    command(fixture, "trains");
    assert_string_equal(party_refusal(fixture->party, fixture->ada, "remove nothing"),
                        "no_such_train");
    json_array_clear(fixture->ada->replies);
    rh_client_command(fixture->ada->client, "remove freight");
    rh_client_command(fixture->ada->client, "emergency");
    party_run(fixture->party, 5);
    assert_int_equal(json_array_size(fixture->ada->replies), 0);
    assert_true(fleet_find(sim_fleet(fixture->party->sim), "spare")->cab.emergency);
    assert_true(core_figures(fixture->party->core).journal_lag_s > 5);
    fixture->party->disk_stalled = false;
    party_run(fixture->party, 0.1);
    assert_int_equal(json_array_size(fixture->ada->replies), 2);

    fixture->party->disk_stalled = true;
    assert_string_equal(party_refusal(fixture->party, fixture->ada, "time 12:00"), "not_saved");
}

static void the_game_goes_on_while_the_disk_is_full(void **state) {
    Fixture *fixture = *state;
    Party *party = fixture->party;
    const Member *bob = party_join(party, "bob", GOOD_LINE);
    const Identity bobs = bob->identity;
    command(fixture, "take spare");
    fake_disk_leave_room(fixture->disk, 0);
    const json_t *reply = party_ask(party, fixture->ada, "remove freight");
    assert_string_equal(json_string_value(json_object_get(reply, "error")), "not_saved");
    assert_contains(json_string_value(json_object_get(reply, "message")), "the disk is full");
    assert_false(has_train(fixture, "freight"));
    assert_string_equal(party_refusal(party, fixture->ada, "role bob spectator"), "not_saved");
    assert_string_equal(party_refusal(party, fixture->ada, "save"), "not_saved");
    command(fixture, "speed 30");
    party_run(party, 10);
    assert_true(train_speed_mps(sim_fleet(party->sim), fleet_find(sim_fleet(party->sim), "spare")) >
                1);
    const CoreFigures full = core_figures(party->core);
    assert_true(full.save_failing && full.save_failures > 3 && full.journal_lag_s > 10);
    assert_int_equal(member_count_news(bob, "cannot save"), 1);

    const int64_t last_batch = run_sql(fixture, "SELECT max(batch) FROM journal");
    fake_disk_leave_room(fixture->disk, INT64_MAX);
    party_run(party, 2);
    command(fixture, "remove express");
    assert_false(core_figures(party->core).save_failing);
    assert_int_equal(member_count_news(bob, "can save again"), 1);
    cut_power(fixture);
    char *sql =
        text_format("SELECT min(batch) FROM journal WHERE batch > %lld", (long long)last_batch);
    assert_int_equal(run_sql(fixture, sql),
                     run_sql(fixture, "SELECT max(batch) FROM checkpoints") + 1);
    free(sql);
    const HistoryReport report = replay(fixture);
    assert_true(report.gaps == 1 && report.mismatches == 0 && report.damaged == 0);

    resume(fixture);
    assert_false(has_train(fixture, "freight") || has_train(fixture, "express"));
    Member *back =
        party_invite(fixture->party, (ClientSetup){.name = "bob", .identity = bobs}, GOOD_LINE, 0);
    party_await(fixture->party, back);
    assert_string_equal(party_refusal(fixture->party, back, "take spare"), "not_allowed");
}

static void a_crash_while_the_disk_is_full_keeps_the_last_good_state(void **state) {
    Fixture *fixture = *state;
    command(fixture, "remove spare");
    fake_disk_leave_room(fixture->disk, 3000);
    party_refusal(fixture->party, fixture->ada, "remove freight");
    party_run(fixture->party, 3);
    cut_power(fixture);
    resume(fixture);
    assert_true(!has_train(fixture, "spare") && has_train(fixture, "freight"));
}

static void the_journal_does_not_wait_for_a_large_checkpoint(void **state) {
    Fixture *fixture = *state;
    const char *const loose =
        "SELECT count(*) FROM checkpoint_parts WHERE batch NOT IN (SELECT batch FROM checkpoints)";
    cut_power(fixture);
    database_remove(fake_disk_interface(fixture->disk), PARTY_SAVE);
    char *yard = party_yard("realistic", 200, 399, "");
    party_begin_save(fixture->disk, world_from_text(yard, NULL));
    free(yard);
    resume(fixture);
    Party *party = fixture->party;
    party->disk_stalled = true;
    core_console_send(party->core, "save");
    party_tick(party);
    rh_client_command(fixture->ada->client, "remove T0");
    party_run(party, 0.1);
    store_work(party->store);
    party_run(party, 0.1);
    assert_int_equal(json_array_size(fixture->ada->replies), 1);
    assert_null(core_console_take(party->core));
    cut_power(fixture);
    assert_int_equal(run_sql(fixture, loose), 1);
    resume(fixture);
    assert_false(has_train(fixture, "T0"));
    command(fixture, "save");
    assert_int_equal(run_sql(fixture, loose), 0);
}

static void a_damaged_checkpoint_is_made_up_for_by_an_older_one(void **state) {
    Fixture *fixture = *state;
    make_history(fixture);
    run_sql(fixture, "UPDATE checkpoint_parts SET data = substr(data, 1, 99) || x'55' || "
                     "substr(data, 101) WHERE batch > 0");
    assert_int_equal(replay(fixture).damaged, 1);
    resume(fixture);
    assert_contains(fixture->log, "checksum is wrong");
    assert_false(has_train(fixture, "spare") || has_train(fixture, "freight"));
    assert_true(sim_time_s(fixture->party->sim) > 6);
}

static void routes_that_disagree_are_planned_afresh(void **state) {
    Fixture *fixture = *state;
    command(fixture, "remove spare");
    party_run(fixture->party, 2);
    uint8_t *aspects = (uint8_t *)sim_aspects(fixture->party->sim);
    memset(aspects, ASPECT_STOP, fixture->party->world->signals.count);
    command(fixture, "save");
    command(fixture, "remove freight");
    cut_power(fixture);
    run_sql(fixture, "DELETE FROM checkpoints WHERE batch = 0");
    resume(fixture);
    assert_contains(fixture->log, "another aspect than was granted");
    assert_contains(fixture->log, "planned afresh");
    assert_false(has_train(fixture, "spare") || has_train(fixture, "freight"));
    sim_check(fixture->party->sim);
}

static void a_damaged_journal_gives_the_last_good_state_and_a_copy(void **state) {
    Fixture *fixture = *state;
    make_history(fixture);
    run_sql(
        fixture,
        "UPDATE journal SET checksum = 7 WHERE batch = (SELECT max(batch) + 2 FROM checkpoints)");
    resume(fixture);
    assert_contains(fixture->log, "last good state");
    assert_true(has_file(fixture, PARTY_SAVE ".damaged-1"));
    assert_true(!has_train(fixture, "spare") && has_train(fixture, "freight"));
    command(fixture, "remove express");
    cut_power(fixture);
    resume(fixture);
    assert_true(!has_train(fixture, "express") && has_train(fixture, "freight"));
    assert_false(has_file(fixture, PARTY_SAVE ".damaged-2"));
}

static void a_save_with_no_sound_checkpoint_is_refused(void **state) {
    Fixture *fixture = *state;
    make_history(fixture);
    run_sql(fixture, "UPDATE checkpoint_parts SET checksum = 7");
    Error error;
    assert_null(party_resume(fixture->disk, 1, NULL, 1, &error));
    assert_contains(error.message, "none of its checkpoints");
    assert_int_equal(run_sql(fixture, "SELECT count(*) FROM checkpoints"), 2);
}

static void resume_as_an_upgrade(Fixture *fixture) {
    run_sql(fixture, "UPDATE checkpoints SET sim_version = sim_version - 1");
    run_sql(fixture, "UPDATE journal SET sim_version = sim_version - 1");
    resume(fixture);
}

static void remove_spare_unrecorded(Fixture *fixture) {
    Command unrecorded;
    command_parse("remove spare", &unrecorded, &(Error){0});
    json_decref(sim_apply(fixture->party->sim, &(Actor){{99}, "eve", ROLE_ADMIN}, &unrecorded));
}

static void an_older_simulations_journal_is_applied_unverified(void **state) {
    Fixture *fixture = *state;
    make_history(fixture);
    resume_as_an_upgrade(fixture);
    assert_contains(fixture->log, "applied unverified");
    assert_false(has_train(fixture, "spare") || has_train(fixture, "freight"));
    party_run(fixture->party, 20);
    sim_check(fixture->party->sim);
    const HistoryReport report = replay(fixture);
    assert_true(report.foreign && report.matches > 0 && report.mismatches == 0);
}

static void a_refusal_stands_in_a_history_that_goes_otherwise(void **state) {
    Fixture *fixture = *state;
    remove_spare_unrecorded(fixture);
    assert_string_equal(party_refusal(fixture->party, fixture->ada, "remove spare"),
                        "no_such_train");
    command(fixture, "remove freight");
    cut_power(fixture);
    resume_as_an_upgrade(fixture);
    assert_true(has_train(fixture, "spare"));
    assert_false(has_train(fixture, "freight"));
}

static void a_replay_notices_a_history_that_went_otherwise(void **state) {
    Fixture *fixture = *state;
    party_run(fixture->party, 2);
    remove_spare_unrecorded(fixture);
    party_run(fixture->party, 2);
    const HistoryReport report = replay(fixture);
    assert_true(report.matches > 0 && report.mismatches == 1);
}

static void check_restarts(World *saved, World *twin) {
    FakeDisk *disk = fake_disk_create(1);
    party_begin_save(disk, saved);
    Error error;
    Sim *steady = sim_create(twin, &error);
    Random random = {16};
    for (uint32_t life = 0; life < 25; life++) {
        Party *party = party_resume(disk, 7, NULL, life, &error);
        while (sim_tick(steady) < sim_tick(party->sim)) {
            sim_step(steady);
        }
        assert_int_equal(sim_hash(party->sim), sim_hash(steady));
        party_run(party, random_between(&random, 1, 20));
        assert_true(life % 2 == 0 || core_finish(party->core, &error));
        party_free(party);
    }
    assert_true(sim_time_s(steady) > 200);
    sim_free(steady);
    world_free(twin);
    fake_disk_free(disk);
}

TEST(restarts_at_random_ticks_give_the_hash_of_a_run_that_never_stopped) {
    Error error;
    log_redirect(keep_log, &(Fixture){0});
    check_restarts(load_world(NULL, NULL, NULL, &error), load_world(NULL, NULL, NULL, &error));
    check_restarts(load_world("victorian", NULL, NULL, &error),
                   load_world("victorian", NULL, NULL, &error));
    check_restarts(traffic_random_world(3), traffic_random_world(3));
    log_redirect(NULL, NULL);
}

#define WITH_SERVER(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SERVER(a_reply_waits_for_the_disk_unless_it_is_a_levers),
        WITH_SERVER(the_game_goes_on_while_the_disk_is_full),
        WITH_SERVER(a_crash_while_the_disk_is_full_keeps_the_last_good_state),
        WITH_SERVER(the_journal_does_not_wait_for_a_large_checkpoint),
        WITH_SERVER(a_damaged_checkpoint_is_made_up_for_by_an_older_one),
        WITH_SERVER(routes_that_disagree_are_planned_afresh),
        WITH_SERVER(a_damaged_journal_gives_the_last_good_state_and_a_copy),
        WITH_SERVER(a_save_with_no_sound_checkpoint_is_refused),
        WITH_SERVER(an_older_simulations_journal_is_applied_unverified),
        WITH_SERVER(a_refusal_stands_in_a_history_that_goes_otherwise),
        WITH_SERVER(a_replay_notices_a_history_that_went_otherwise),
        cmocka_unit_test(restarts_at_random_ticks_give_the_hash_of_a_run_that_never_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
