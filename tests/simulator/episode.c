// The course of an episode, and the failures of the server and its disk.
#include "simulator/state.h"
#include "simulator/worlds.h"
#include "store/history/history.h"

#define PLAY_S 120
#define AUTOSAVE_S 20

// The log has a question mark for each tab.
static void hear_command(Episode *episode, LogRecord record) {
    for (char *mark; (mark = strchr(record.message, '?')) != NULL;) {
        *mark = ' ';
    }
    Command command;
    if (command_parse(strstr(record.message, ": ") + 2, &command, &(Error){0})) {
        fleet_orders_note(&episode->orders, command.kind);
        if (command.kind == COMMAND_ROLLBACK) {
            episode->rollback_to_s = sim_time_s(episode->party->sim) - command.arguments[0].number;
        }
        if (command.kind == COMMAND_ROUTE) {
            name_map_add(&episode->routed, command_text(&command, 0), 1);
        }
    }
}

static void inspect_afresh(Episode *episode) {
    inspector_free(episode->inspector);
    episode->inspector = inspector_create();
    inspector_check_wrecks(episode->party->sim);
    episode->inspected_tick = 0;
    episode->rollback_to_s = INFINITY;
}

static void note_rollback(Episode *episode) {
    const double time_s = sim_time_s(episode->party->sim);
    if (fabs(time_s - episode->rollback_to_s) > TICK_S) {
        report_fault("a rollback to %.2f s led to %.2f s", episode->rollback_to_s, time_s);
    }
    episode->acknowledged_s = fmin(episode->acknowledged_s, time_s);
    PLAYERS_EACH (player, episode) {
        player->outdated = player->unanswered.count;
    }
    inspect_afresh(episode);
}

static void hear_log(void *context, const LogRecord *record) {
    Episode *episode = context;
    const char *event = record->subject.event;
    if (episode->verbose) {
        const Sim *sim = episode->party != NULL ? episode->party->sim : NULL;
        fprintf(stderr, "%8.2f %s\n", sim != NULL ? sim_time_s(sim) : 0, record->message);
    }
    if (event != NULL && strcmp(event, "command") == 0) {
        hear_command(episode, *record);
    }
    if (event != NULL && strcmp(event, "rollback") == 0) {
        note_rollback(episode);
    }
    // Such as a recovery that met damage, or another hash.
    if (event == NULL && record->level == LOG_WARNING &&
        strstr(record->message, PARTY_SAVE) != NULL &&
        !(episode->upgraded && strstr(record->message, "older version") != NULL)) {
        report_fault("%s", record->message);
    }
}

void episode_inspect(Episode *episode, const Events *events) {
    if (episode->inspected_tick == sim_tick(episode->party->sim)) {
        sim_check(episode->party->sim); // it stands still
        return;
    }
    episode->inspected_tick = sim_tick(episode->party->sim);
    episode->tally->accidents += inspector_look(episode->inspector, episode->party->sim,
                                                episode->orders, events, episode->verbose);
    episode->orders = (FleetOrders){0};
}

static void crash_and_restart(Episode *episode, bool could_save);

static void tick(Episode *episode) {
    Party *party = episode->party;
    party_tick(party);
    troupe_listen(episode);
    if (party->core == NULL) {
        return;
    }
    for (char *reply; (reply = core_console_take(party->core)) != NULL;) {
        free(reply);
    }
    episode_inspect(episode, party->events);
    if (core_is_done(party->core)) {
        const bool is_saved = core_finish(party->core, &(Error){0});
        episode->acknowledged_s = is_saved ? sim_time_s(party->sim) : episode->acknowledged_s;
        crash_and_restart(episode, is_saved);
    }
}

void episode_wait(Episode *episode, double duration_s) {
    for (long ticks = lround(duration_s * TICK_HZ); ticks > 0; ticks--) {
        tick(episode);
    }
}

// Makes the save one that the version before this left.
static void age_save(Episode *episode) {
    Error error;
    Database *save = save_open(fake_disk_interface(episode->disk), PARTY_SAVE, &error);
    REQUIRE(save != NULL && database_upgrade(save, &error), error.message);
    database_begin(save);
    database_run(save, "UPDATE checkpoints SET sim_version = ?",
                 SQL_VALUES(SQL_INTEGER(SIM_VERSION - 1)));
    database_run(save, "UPDATE journal SET sim_version = ?",
                 SQL_VALUES(SQL_INTEGER(SIM_VERSION - 1)));
    REQUIRE(database_commit(save, &error), error.message);
    database_close(save);
    episode->upgraded = true;
    episode->tally->upgrades++;
}

static void crash_and_restart(Episode *episode, bool could_save) {
    Party *party = episode->party;
    const double died_s = sim_time_s(party->sim);
    fake_disk_stop_after(episode->disk, 0);
    party_crash(party);
    fake_disk_restart(episode->disk, random_below(&episode->random, LOSS_KIND_COUNT));
    fake_disk_leave_room(episode->disk, INT64_MAX);
    episode_wait(episode, random_between(&episode->random, 0.5, 5));
    if (one_in(&episode->random, 3)) {
        age_save(episode);
    }
    Error error;
    if (!party_revive(party, episode->disk, AUTOSAVE_S, &episode->config, &error)) {
        report_fault("the server does not start: %s", error.message);
    }
    const double back_s = sim_time_s(party->sim);
    if (fabs(back_s - episode->rollback_to_s) <= TICK_S) {
        note_rollback(episode);
    } else if (back_s < episode->acknowledged_s - TICK_S / 2 ||
               (could_save && back_s < died_s - 1)) {
        report_fault("the server died at %.2f s, had acknowledged a command at %.2f s, and is back "
                     "at %.2f s",
                     died_s, episode->acknowledged_s, back_s);
    }
    inspect_afresh(episode);
    episode->tally->crashes++;
}

static void make_trouble(Episode *episode, bool can_save) {
    Random *random = &episode->random;
    if (once_in_s(random, 40)) {
        fake_disk_stop_after(episode->disk, random_below(random, 20));
    } else if (once_in_s(random, can_save ? 100 : 5)) {
        fake_disk_leave_room(episode->disk, can_save ? 0 : INT64_MAX);
    } else if (once_in_s(random, 2) && core_figures(episode->party->core).paused) {
        core_console_send(episode->party->core, "resume");
    } else if (once_in_s(random, 60)) {
        core_feed(episode->party->core,
                  &(SimInput){.kind = SIM_INPUT_SIMPLIFY, .on = one_in(random, 2)});
    }
    episode->party->disk_stalled = one_in(random, 3);
}

static void play(Episode *episode) {
    for (uint32_t i = 0; i < PLAY_S * TICK_HZ; i++) {
        const bool can_save = !core_figures(episode->party->core).save_failing;
        troupe_act(episode);
        make_trouble(episode, can_save);
        tick(episode);
        if (fake_disk_has_stopped(episode->disk)) {
            crash_and_restart(episode, can_save);
        }
    }
    episode->party->disk_stalled = false;
    fake_disk_stop_after(episode->disk, UINT32_MAX);
    fake_disk_leave_room(episode->disk, INT64_MAX);
}

static void check_history(const Episode *episode) {
    Error error;
    if (!core_finish(episode->party->core, &error)) {
        report_fault("the last save failed: %s", error.message);
    }
    HistoryReport report;
    Database *save = save_open(fake_disk_interface(episode->disk), PARTY_SAVE, &error);
    Sim *sim = save != NULL ? history_replay(save, episode->party->world, &(HistoryWatcher){0},
                                             &report, &error)
                            : NULL;
    if (sim == NULL || report.mismatches + report.damaged > 0 ||
        sim_hash(sim) != sim_hash(episode->party->sim)) {
        report_fault("the save does not replay: %s",
                     sim == NULL ? error.message : "a hash differs");
    }
    sim_free(sim);
    database_close(save);
}

void episode_run(uint64_t seed, bool verbose, Tally *tally) {
    Episode episode = {.random = {seed},
                       .verbose = verbose,
                       .tally = tally,
                       .rollback_to_s = INFINITY,
                       .config = party_config(),
                       .disk = fake_disk_create(seed),
                       .inspector = inspector_create()};
    log_redirect(hear_log, &episode);
    episode.config.default_role =
        ROLE_DRIVER + random_below(&episode.random, ROLE_COUNT - ROLE_DRIVER);
    party_begin_save(episode.disk, worlds_choose(&episode.random));
    Error error;
    episode.party = party_resume(episode.disk, AUTOSAVE_S, &episode.config, seed, &error);
    REQUIRE(episode.party != NULL, error.message);
    troupe_create(&episode);

    play(&episode);
    troupe_converge(&episode);
    check_history(&episode);
    aftermath_run(&episode);

    tally->world_s += (uint64_t)sim_time_s(episode.party->sim);
    party_free(episode.party);
    log_redirect(NULL, NULL);
    fake_disk_free(episode.disk);
    inspector_free(episode.inspector);
    name_map_free(&episode.routed);
    troupe_free(&episode);
}
