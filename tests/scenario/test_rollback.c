// World time that stands still, or goes back.
#include "store/history/history.h"
#include "store/history/recovery.h"
#include "support/check.h"
#include "support/party.h"

#define AUTOSAVE_S 2
#define TICKS_MAX (30 * TICK_HZ)

typedef struct {
    FakeDisk *disk;
    Party *party;
    Member *boss;
    Member *ada;
    double travel_m[TICKS_MAX]; // of T0, by tick
    uint64_t hashes[TICKS_MAX];
} Trial;

static const Train *train_named(const Sim *sim, const char *name) {
    return fleet_find(sim_fleet(sim), name);
}

static void run(Trial *trial, double duration_s) {
    const Sim *sim = trial->party->sim;
    for (long ticks = lround(duration_s * TICK_HZ); ticks > 0; ticks--) {
        party_tick(trial->party);
        trial->travel_m[sim_tick(sim)] = train_named(sim, "T0")->travel_m;
        trial->hashes[sim_tick(sim)] = sim_hash(sim);
    }
}

// Ada drives T0. Then T1 is removed, and the world is paused 2 s later.
static Trial *begin(void) {
    Trial *trial = NEW(Trial, 1);
    CoreConfig config = party_config();
    config.default_role = ROLE_ADMIN;
    Party *party = trial->party = party_saved_yard(&trial->disk, 2, AUTOSAVE_S, &config);
    trial->boss = party_join(party, "boss", GOOD_LINE);
    trial->ada = party_join(party, "ada", GOOD_LINE);
    party_do(party, trial->ada, "take T0");
    for (uint32_t i = 0; i < 20; i++) {
        rh_client_command(trial->ada->client, i % 2 == 0 ? "speed 50" : "speed 3");
        run(trial, 0.2);
    }
    party_do(party, trial->boss, "remove T1");
    run(trial, 2);
    party_do(party, trial->boss, "pause");
    return trial;
}

static void end(Trial *trial) {
    if (trial->party != NULL) {
        party_free(trial->party);
    }
    fake_disk_free(trial->disk);
    free(trial);
}

// The hash and the tick that a file leads to, by a restart and by all of its history alike.
static uint64_t replay(const Trial *trial, const char *path, uint64_t *tick) {
    Error error = {0};
    Recovery recovery;
    HistoryReport report;
    Database *save = save_open(fake_disk_interface(trial->disk), path, &error);
    REQUIRE(save != NULL && recover(save, &recovery, &error), error.message);
    Sim *sim = history_replay(save, recovery.world, &(HistoryWatcher){0}, &report, &error);
    assert_int_equal(report.mismatches + report.damaged + report.gaps + report.foreign, 0);
    assert_true(report.matches > 0 && report.first_tick == 0);
    const uint64_t hash = sim_hash(sim);
    assert_int_equal(hash, sim_hash(recovery.sim));
    *tick = sim_tick(sim);
    sim_free(sim);
    sim_free(recovery.sim);
    world_free(recovery.world);
    database_close(save);
    return hash;
}

TEST(in_a_pause_time_stands_still_and_all_else_goes_on) {
    Trial *trial = begin();
    Party *party = trial->party;
    const uint64_t tick = sim_tick(party->sim);
    party_run(party, 1);
    const uint64_t size = core_figures(party->core).save_bytes;
    party_run(party, 120);
    assert_int_equal(core_figures(party->core).save_bytes, size);
    assert_near(core_figures(party->core).journal_lag_s, 0, 0);

    assert_knock(party, 0, "", .name = "cy");
    rh_client *cy = party_newest(party)->client;
    rh_client_follow(cy, "T0");
    party_do(party, trial->boss, "say wait a moment");
    party_do(party, trial->boss, "spawn L1 8000 loco");
    party_run(party, 1);
    assert_int_equal(member_count_news(trial->ada, "wait a moment"), 1);
    assert_int_equal(rh_client_frame(cy)->train_count, 2);
    assert_near(rh_client_frame(cy)->time_s, (double)tick * TICK_S, 0.1);
    assert_int_equal(sim_tick(party->sim), tick);

    party_do(party, trial->boss, "resume");
    party_run(party, 3);
    assert_near(rh_client_frame(cy)->time_s, sim_time_s(party->sim), 0.2);
    assert_near(sim_time_s(party->sim), (double)tick * TICK_S + 3, 0.1);
    assert_int_equal(client_figures(trial->ada->client).reconnections, 0);
    end(trial);
}

TEST(an_empty_server_can_pause_by_itself) {
    CoreConfig config = party_config();
    config.pause_when_empty = true;
    Party *party = party_create(NULL, &config, 1);
    party_run(party, 5);
    assert_near(sim_time_s(party->sim), 0, 0.1);
    Member *ada = party_join(party, "ada", GOOD_LINE);
    const double joined_s = sim_time_s(party->sim);
    party_run(party, 2);
    party_leave(ada);
    party_run(party, 5);
    assert_near(sim_time_s(party->sim), joined_s + 2, 0.1);
    party_free(party);
}

TEST(a_rollback_is_exact_keeps_seats_and_roles_and_the_world_that_was_left) {
    Trial *trial = begin();
    Party *party = trial->party;
    const uint64_t left_tick = sim_tick(party->sim);
    const uint64_t left_hash = sim_hash(party->sim);
    const uint64_t wanted_tick = left_tick - UINT64_C(3) * TICK_HZ;
    party_do(party, trial->boss, "role ada driver");
    assert_string_equal(party_refusal(party, trial->ada, "rollback 3"), "not_allowed");
    assert_string_equal(party_refusal(party, trial->boss, "rollback 99"), "no_history");
    const json_t *reply = party_do(party, trial->boss, "rollback 3");
    assert_near(json_number_value(json_object_get(reply, "t")), (double)wanted_tick * TICK_S, 0.01);
    assert_int_equal(sim_tick(party->sim), wanted_tick);
    assert_near(train_named(party->sim, "T0")->travel_m, trial->travel_m[wanted_tick], 0);
    assert_non_null(train_named(party->sim, "T1"));

    party_do(party, trial->boss, "resume");
    party_do(party, trial->ada, "speed 20");
    assert_string_equal(party_refusal(party, trial->ada, "bans"), "not_allowed");
    party_run(party, 1);
    assert_near(rh_client_server_time_s(trial->ada->client), sim_time_s(party->sim), 0.1);
    assert_near(rh_client_frame(trial->ada->client)->time_s, sim_time_s(party->sim), 0.2);
    assert_non_null(rh_frame_find_train(rh_client_frame(trial->ada->client), "T1"));
    party_do(party, trial->boss, "rollback 2");
    party_run(party, 1);

    uint64_t tick = 0;
    assert_true(core_finish(party->core, &(Error){0}));
    assert_int_equal(replay(trial, PARTY_SAVE, &tick), sim_hash(party->sim));
    assert_int_equal(replay(trial, PARTY_SAVE ".rollback-1", &tick), left_hash);
    end(trial);
}

TEST(on_a_full_disk_it_is_refused_and_the_world_goes_on) {
    Trial *trial = begin();
    Party *party = trial->party;
    const uint64_t hash = sim_hash(party->sim);
    fake_disk_leave_room(trial->disk, 20000);
    assert_string_equal(party_refusal(party, trial->boss, "rollback 3"), "disk_full");
    assert_int_equal(sim_hash(party->sim), hash);
    fake_disk_leave_room(trial->disk, INT64_MAX);
    party_do(party, trial->boss, "rollback 3");
    assert_non_null(train_named(party->sim, "T1"));
    end(trial);
}

// Says whether the world went back. Sets `is_over` if the cut came too late to matter.
static bool cut_power(uint32_t operations, Loss loss, bool *is_over) {
    Trial *trial = begin();
    Party *party = trial->party;
    party_run(party, 1);
    const uint64_t left_tick = sim_tick(party->sim);
    const uint64_t left_hash = sim_hash(party->sim);
    fake_disk_stop_after(trial->disk, operations);
    const bool is_acknowledged = reply_is_ok(party_ask(party, trial->boss, "rollback 3"));
    *is_over = !fake_disk_has_stopped(trial->disk);
    fake_disk_stop_after(trial->disk, 0);
    party_free(party);
    trial->party = NULL;
    fake_disk_restart(trial->disk, loss);

    uint64_t tick = 0;
    const uint64_t hash = replay(trial, PARTY_SAVE, &tick);
    const bool went_back = tick != left_tick;
    if (went_back) {
        assert_int_equal(tick, left_tick - UINT64_C(3) * TICK_HZ);
        assert_true(is_acknowledged || hash == trial->hashes[tick]);
        assert_int_equal(replay(trial, PARTY_SAVE ".rollback-1", &tick), left_hash);
    } else {
        assert_true(hash == left_hash && !is_acknowledged);
    }
    end(trial);
    return went_back;
}

static void keep_quiet(__attribute__((unused)) void *context,
                       __attribute__((unused)) const LogRecord *record) {
}

TEST(a_cut_at_any_write_leaves_the_world_before_it_or_after_it) {
    uint32_t outcomes[2] = {0};
    bool is_over = false;
    log_redirect(keep_quiet, NULL);
    for (uint32_t operations = 0; !is_over; operations++) {
        for (Loss loss = 0; loss < LOSS_KIND_COUNT; loss++) {
            outcomes[cut_power(operations, loss, &is_over)]++;
        }
    }
    log_redirect(NULL, NULL);
    print_message("%u cuts left the world before, and %u after\n", outcomes[0], outcomes[1]);
    assert_true(outcomes[0] > 10 && outcomes[1] > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_pause_time_stands_still_and_all_else_goes_on),
        cmocka_unit_test(an_empty_server_can_pause_by_itself),
        cmocka_unit_test(a_rollback_is_exact_keeps_seats_and_roles_and_the_world_that_was_left),
        cmocka_unit_test(on_a_full_disk_it_is_refused_and_the_world_goes_on),
        cmocka_unit_test(a_cut_at_any_write_leaves_the_world_before_it_or_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
