#include "simulator/episode.h"

#include "load/load.h"
#include "simulator/antics.h"
#include "simulator/inspector.h"
#include "store/history.h"
#include "support/party.h"
#include "support/traffic.h"

#include <inttypes.h>

#define PLAY_S 120
#define AUTOSAVE_S 20
#define SETTLE_S 15
#define TRAFFIC_S 3600 // for every train to arrive somewhere

typedef struct {
    Member *member; // NULL while they are gone
    Identity identity;
    ARRAY(bool) must_last; // for each command that awaits its reply
} Player;

typedef struct {
    Random random;
    bool verbose;
    CoreConfig config;
    FakeDisk *disk;
    Party *party;
    Inspector *inspector;
    Player players[PLAYER_COUNT];
    NameMap routed;   // the signals that routes were set from
    uint32_t spawned; // in this tick
    uint32_t removed;
    double acknowledged_s; // the time of the last command that may not be lost

    uint32_t accepted;
    uint32_t refused;
    uint32_t crashes;
    uint32_t accidents;
} Episode;

// The log has a question mark for each tab.
static void hear_command(Episode *episode, LogRecord record) {
    for (char *mark; (mark = strchr(record.message, '?')) != NULL;) {
        *mark = ' ';
    }
    Command command;
    if (command_parse(strstr(record.message, ": ") + 2, &command, &(Error){0})) {
        episode->spawned += command.kind == COMMAND_SPAWN;
        episode->removed += command.kind == COMMAND_REMOVE;
        if (command.kind == COMMAND_ROUTE) {
            name_map_add(&episode->routed, command_text(&command, 0), 1);
        }
    }
}

static void hear_log(void *context, const LogRecord *record) {
    Episode *episode = context;
    const char *event = record->subject.event;
    if (episode->verbose) {
        fprintf(stderr, "%8.2f %s\n",
                episode->party != NULL && episode->party->sim != NULL
                    ? sim_time_s(episode->party->sim)
                    : 0,
                record->message);
    }
    if (event != NULL && strcmp(event, "command") == 0) {
        hear_command(episode, *record);
    }
    // Such as a recovery that met damage, or another hash.
    if (event == NULL && record->level == LOG_WARNING &&
        strstr(record->message, PARTY_SAVE) != NULL) {
        report_fault("%s", record->message);
    }
}

static World *choose_world(Random *random) {
    const uint32_t choice = random_below(random, 4);
    World *world = choice < 2
                       ? load_world(choice == 0 ? "default" : "victorian", NULL, NULL, &(Error){0})
                       : traffic_random_world(random_below(random, 1000000));
    world->physics = one_in(random, 3) ? PHYSICS_ARCADE : PHYSICS_REALISTIC;
    world->protection = !one_in(random, 3);
    return world;
}

static FakeLine choose_line(Random *random) {
    const FakeLine lines[] = {GOOD_LINE,
                              GOOD_LINE,
                              POOR_LINE,
                              POOR_LINE,
                              {.delay_s = 0.15, .jitter_s = 0.1, .loss = 0.2},
                              {.delay_s = 0.02, .tampering = 0.01},
                              {.delay_s = 0.02, .cut = true}};
    return lines[random_below(random, COUNT_OF(lines))];
}

static void administer(const Episode *episode, const char *format, const char *name) {
    char *line = text_format(format, name);
    core_console_send(episode->party->core, line);
    free(line);
}

static void take_replies(Episode *episode, Player *player) {
    json_t *replies = player->member->replies;
    if (json_array_size(replies) > player->must_last.count) {
        report_fault("a player got more replies than they sent commands");
    }
    for (; json_array_size(replies) > 0; json_array_remove(replies, 0)) {
        const json_t *reply = json_array_get(replies, 0);
        const bool ok = json_is_true(json_object_get(reply, "ok"));
        if (ok && player->must_last.items[0]) {
            episode->acknowledged_s =
                fmax(episode->acknowledged_s, json_number_value(json_object_get(reply, "t")));
        }
        episode->accepted += ok;
        episode->refused += !ok;
        ARRAY_REMOVE(&player->must_last, 0, 1);
    }
    json_array_clear(player->member->news);
}

static void tick(Episode *episode) {
    Party *party = episode->party;
    episode->spawned = episode->removed = 0;
    party_tick(party);
    for (Player *player = episode->players; player < episode->players + PLAYER_COUNT; player++) {
        if (player->member != NULL) {
            take_replies(episode, player);
        }
    }
    if (party->core == NULL) {
        return;
    }
    for (char *reply; (reply = core_console_take(party->core)) != NULL;) {
        free(reply);
    }
    ARRAY_EACH (const Event, event, party->events) {
        episode->accidents += event->kind == EVENT_COLLISION || event->kind == EVENT_DERAILMENT;
    }
    inspector_look(episode->inspector, party->sim, episode->spawned, episode->removed);
}

static void run(Episode *episode, double duration_s) {
    for (long ticks = lround(duration_s * TICK_HZ); ticks > 0; ticks--) {
        tick(episode);
    }
}

static void leave(Player *player) {
    if (player->member != NULL) {
        party_leave(player->member);
    }
    player->member = NULL;
    player->must_last.count = 0;
}

static void join(Episode *episode, Player *player) {
    const uint32_t index = (uint32_t)(player - episode->players);
    administer(episode, "unban %s", player_names[index]);
    const ClientSetup setup = {.name = player_names[index], .identity = player->identity};
    player->member = party_invite(episode->party, setup, GOOD_LINE, 0x0A000001 + index);
    player->member->watching = true;
}

static void send_line(Episode *episode, Player *player) {
    rh_client *client = player->member->client;
    char *line = antics_line(&episode->random, episode->party->sim, rh_client_seat(client));
    Command command;
    const CommandInfo *info =
        &command_table[command_parse(line, &command, &(Error){0}) ? command.kind : COMMAND_NONE];
    if (episode->verbose) {
        log_info("%s types: %s", rh_client_name(client), line);
    }
    if (rh_client_command(client, line)) {
        ARRAY_PUSH(&player->must_last, info->scope == SCOPE_WORLD && !info->query && !info->lever);
    }
    free(line);
}

static void act(Episode *episode, Player *player) {
    Random *random = &episode->random;
    if (player->member == NULL) {
        if (one_in(random, 2 * TICK_HZ)) {
            join(episode, player);
        }
    } else if (player->member->state == RH_CLOSED || one_in(random, 90 * TICK_HZ)) {
        leave(player);
    } else if (one_in(random, 8 * TICK_HZ)) {
        player->member->line = choose_line(random);
        rh_client_follow(player->member->client, rh_client_seat(player->member->client));
    } else if (one_in(random, TICK_HZ / 2)) {
        send_line(episode, player);
    }
}

static void boot(Episode *episode) {
    Error error;
    if (!party_revive(episode->party, episode->disk, AUTOSAVE_S, &episode->config, &error)) {
        report_fault("the server does not start: %s", error.message);
    }
}

static void crash_and_restart(Episode *episode, bool could_save) {
    Party *party = episode->party;
    const double died_s = sim_time_s(party->sim);
    party_crash(party);
    fake_disk_restart(episode->disk, random_below(&episode->random, LOSS_KIND_COUNT));
    fake_disk_leave_room(episode->disk, INT64_MAX);
    run(episode, random_between(&episode->random, 0.5, 5));
    boot(episode);
    const double back_s = sim_time_s(party->sim);
    if (back_s < episode->acknowledged_s - TICK_S / 2 || (could_save && back_s < died_s - 1)) {
        report_fault("the server died at %.2f s, had acknowledged a command at %.2f s, and is back "
                     "at %.2f s",
                     died_s, episode->acknowledged_s, back_s);
    }
    inspector_free(episode->inspector);
    episode->inspector = inspector_create();
    episode->crashes++;
}

static void play(Episode *episode) {
    Random *random = &episode->random;
    for (uint32_t i = 0; i < PLAY_S * TICK_HZ; i++) {
        for (uint32_t p = 0; p < PLAYER_COUNT; p++) {
            act(episode, &episode->players[p]);
        }
        const bool could_save = !core_figures(episode->party->core).save_failing;
        if (one_in(random, 40 * TICK_HZ)) {
            fake_disk_stop_after(episode->disk, random_below(random, 20));
        } else if (one_in(random, (could_save ? 100 : 5) * TICK_HZ)) {
            fake_disk_leave_room(episode->disk, could_save ? 0 : INT64_MAX);
        } else if (one_in(random, 60 * TICK_HZ)) {
            core_feed(episode->party->core,
                      &(SimInput){.kind = SIM_INPUT_SIMPLIFY, .on = one_in(random, 2)});
        }
        episode->party->disk_stalled = one_in(random, 3);
        tick(episode);
        if (fake_disk_has_stopped(episode->disk)) {
            crash_and_restart(episode, could_save);
        }
    }
    episode->party->disk_stalled = false;
    fake_disk_stop_after(episode->disk, UINT32_MAX);
    fake_disk_leave_room(episode->disk, INT64_MAX);
}

static void check_view(const Episode *episode, const Member *member) {
    const char *name = rh_client_name(member->client);
    const char *seat = rh_client_seat(member->client);
    if (seat != NULL && strcmp(party_driver(episode->party, seat), name) != 0) {
        report_fault("%s thinks that they drive %s", name, seat);
    }
    for (uint32_t i = 0; member->frame != NULL && i < member->frame->train_count; i++) {
        const rh_train *shown = &member->frame->trains[i];
        const Train *train = fleet_find(sim_fleet(episode->party->sim), shown->id);
        if (train == NULL ||
            (train->count != shown->vehicle_count && episode->party->events->count == 0)) {
            report_fault("%s is shown a %s that the server does not have", name, shown->id);
        }
    }
    if (member->frame == NULL || member->accuracy.strays > member->accuracy.positions / 10) {
        report_fault("%s is not shown the server's world: up to %.2f m off", name,
                     member->accuracy.worst_m);
    }
}

static void converge(Episode *episode) {
    for (uint32_t round = 0; round < 2; round++) {
        for (Player *player = episode->players; player < episode->players + PLAYER_COUNT;
             player++) {
            if (player->member != NULL) {
                player->member->line = GOOD_LINE;
                player->member->accuracy = (Accuracy){0};
            }
        }
        run(episode, round == 0 ? SETTLE_S : 2);
    }
    for (Player *player = episode->players; player < episode->players + PLAYER_COUNT; player++) {
        const Member *member = player->member;
        if (member != NULL && (player->must_last.count > 0 ||
                               (member->state != RH_PLAYING && member->state != RH_CLOSED))) {
            report_fault("%s still waits for the server", player_names[player - episode->players]);
        }
        if (member != NULL && member->state == RH_PLAYING) {
            check_view(episode, member);
        }
        leave(player);
    }
    run(episode, 1);
}

// Players may have sent a train where no track leads.
static bool is_traffic(const Sim *sim, const Train *train) {
    char *why = railway_explain_train(sim_railway(sim), train->id);
    const bool is_lost = strstr(why, "no route leads") != NULL;
    free(why);
    return !is_lost && !train->wrecked && train->ability.powered &&
           railway_has_service(sim_railway(sim), train->id);
}

static void undo_orders(Episode *episode) {
    const Sim *sim = episode->party->sim;
    const World *world = episode->party->world;
    for (uint32_t i = 0; i < world->signals.count; i++) {
        const char *name = world->signals.items[i].name;
        const bool was_routed = name_map_find(&episode->routed, name) != 0;
        if (was_routed) {
            administer(episode, "cancel \"%s\"", name);
        }
        if (was_routed || railway_is_manual(sim_railway(sim), ID_AT(SignalId, i))) {
            administer(episode, "auto \"%s\" on", name);
        }
    }
    FLEET_EACH (const Train, train, sim_fleet(sim)) {
        administer(episode, "hold \"%s\" off", train->name);
        administer(episode, "handbrake \"%s\" off", train->name);
    }
}

// The first train of the traffic that has not arrived, or NULL. What is not traffic is cleared.
static const Train *find_straggler(Episode *episode, const NameMap *arrived) {
    const Train *straggler = NULL;
    FLEET_EACH (const Train, train, sim_fleet(episode->party->sim)) {
        if (!is_traffic(episode->party->sim, train)) {
            administer(episode, "remove \"%s\"", train->name);
        } else if (straggler == NULL && name_map_find(arrived, train->name) == 0) {
            straggler = train;
        }
    }
    return straggler;
}

static void explain_traffic(const Sim *sim) {
    FLEET_EACH (const Train, train, sim_fleet(sim)) {
        char *why = railway_explain_train(sim_railway(sim), train->id);
        log_info("%s", why);
        free(why);
    }
}

static void let_traffic_go_on(Episode *episode) {
    const Sim *sim = episode->party->sim;
    NameMap arrived = {0};
    undo_orders(episode);
    const Train *straggler = NULL;
    for (uint32_t second = 0; (straggler = find_straggler(episode, &arrived)) != NULL; second++) {
        if (second == TRAFFIC_S) {
            explain_traffic(sim);
            report_fault("%s has not arrived", straggler->name);
        }
        for (uint32_t i = 0; i < TICK_HZ; i++) {
            tick(episode);
            ARRAY_EACH (const Event, event, episode->party->events) {
                if (event->kind == EVENT_ARRIVE || event->kind == EVENT_STOP_SKIPPED) {
                    name_map_add(&arrived, fleet_train(sim_fleet(sim), event->train)->name, 1);
                }
            }
        }
    }
    name_map_free(&arrived);
}

static void check_history(const Episode *episode) {
    Error error;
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

void episode_run(uint64_t seed, bool verbose) {
    Episode episode = {.random = {seed},
                       .verbose = verbose,
                       .config = party_config(),
                       .disk = fake_disk_create(seed),
                       .inspector = inspector_create()};
    log_redirect(hear_log, &episode);
    episode.config.default_role = ROLE_DRIVER + random_below(&episode.random, 3);
    party_begin_save(episode.disk, choose_world(&episode.random));
    episode.party = party_resume(episode.disk, AUTOSAVE_S, &episode.config, seed, &(Error){0});
    for (uint32_t i = 0; i < PLAYER_COUNT; i++) {
        episode.players[i].identity = identity_from_secret(&(Key){{1, (uint8_t)(i + 1)}});
    }
    play(&episode);
    converge(&episode);
    core_finish(episode.party->core, &(Error){0});
    check_history(&episode);
    let_traffic_go_on(&episode);
    printf("seed %" PRIu64
           ": %u commands accepted, %u refused, %u crashes, %u accidents; ran to %.0f s\n",
           seed, episode.accepted, episode.refused, episode.crashes, episode.accidents,
           sim_time_s(episode.party->sim));
    party_free(episode.party);
    log_redirect(NULL, NULL);
    fake_disk_free(episode.disk);
    inspector_free(episode.inspector);
    name_map_free(&episode.routed);
    for (uint32_t i = 0; i < PLAYER_COUNT; i++) {
        ARRAY_FREE(&episode.players[i].must_last);
    }
}
