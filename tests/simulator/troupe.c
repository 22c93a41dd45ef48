// The players: their coming and going, their lines, and what they must be shown.
#include "simulator/state.h"

#define SETTLE_S 15
#define COMPARE_S 1

void troupe_create(Episode *episode) {
    for (uint8_t i = 0; i < PLAYER_COUNT; i++) {
        episode->players[i] = (Player){.name = player_names[i],
                                       .identity = identity_from_secret(&(Key){{1, i}}),
                                       .host = 0x0A000001U + i};
    }
}

void troupe_free(Episode *episode) {
    PLAYERS_EACH (player, episode) {
        ARRAY_FREE(&player->unanswered);
    }
}

static FakeLine choose_line(Random *random) {
    const FakeLine lines[] = {GOOD_LINE,
                              GOOD_LINE,
                              POOR_LINE,
                              POOR_LINE,
                              {.delay_s = 0.15, .jitter_s = 0.1, .loss = 0.2, .repetition = 0.2},
                              {.delay_s = 0.02, .repetition = 0.05, .tampering = 0.01},
                              {.delay_s = 0.02, .cut = true}};
    return lines[random_below(random, COUNT_OF(lines))];
}

static void choose_pastime(Episode *episode, Player *player) {
    const Role role = episode->config.default_role;
    do {
        player->pastime = random_below(&episode->random, PASTIME_COUNT);
    } while ((player->pastime == PASTIME_DISPATCHING && role < ROLE_DISPATCHER) ||
             (player->pastime == PASTIME_BUILDING && role < ROLE_BUILDER));
}

static void join(Episode *episode, Player *player) {
    char *pardon = text_format("unban %s", player->name);
    core_console_send(episode->party->core, pardon);
    free(pardon);
    const ClientSetup setup = {.name = player->name, .identity = player->identity};
    player->member = party_invite(episode->party, setup, GOOD_LINE, player->host);
    choose_pastime(episode, player);
}

static void leave(Player *player) {
    if (player->member != NULL) {
        party_leave(player->member);
    }
    player->member = NULL;
    player->unanswered.count = player->outdated = 0;
}

static void type_line(Episode *episode, Player *player) {
    rh_client *client = player->member->client;
    const Mood mood = {player->name, rh_client_seat(client), episode->config.default_role,
                       player->pastime, player == episode->players};
    char *line = antics_line(&episode->random, episode->party->sim, mood);
    if (episode->verbose) {
        log_info("%s types: %s", player->name, line);
    }
    if (rh_client_command(client, line)) {
        Command command;
        const bool parses = command_parse(line, &command, &(Error){0});
        ARRAY_PUSH(&player->unanswered, parses ? command.kind : COMMAND_NONE);
    }
    free(line);
}

static void act(Episode *episode, Player *player) {
    Random *random = &episode->random;
    Member *member = player->member;
    if (member->state == RH_CLOSED || once_in_s(random, 90)) {
        leave(player);
    } else if (once_in_s(random, 8)) {
        if (player == episode->players) {
            core_console_send(episode->party->core, "role ada admin");
        }
        member->line = choose_line(random);
        rh_client_follow(member->client, rh_client_seat(member->client));
    } else if (once_in_s(random, 25)) {
        choose_pastime(episode, player);
    } else if (once_in_s(random,
                         player->pastime == PASTIME_DRIVING || player->pastime == PASTIME_SABOTAGE
                             ? 1.5
                             : 0.5)) {
        type_line(episode, player); // a driver waits, so that the train gets up speed
    } else if (once_in_s(random, 1)) {
        rh_client_frame(member->client); // at 60 a second, drawing would take most of the time
    }
}

void troupe_act(Episode *episode) {
    PLAYERS_EACH (player, episode) {
        if (player->member != NULL) {
            act(episode, player);
        } else if (once_in_s(&episode->random, 2)) {
            join(episode, player);
        }
    }
}

static void read_reply(Episode *episode, Player *player, const json_t *reply) {
    const CommandKind kind = player->unanswered.items[0];
    const CommandInfo *info = &command_table[kind];
    const bool ok = json_is_true(json_object_get(reply, "ok"));
    if (player->outdated > 0) {
        player->outdated--;
    } else if (ok && (info->scope == SCOPE_WORLD || info->scope == SCOPE_LAYOUT) && !info->query &&
               !info->lever) {
        episode->acknowledged_s =
            fmax(episode->acknowledged_s, json_number_value(json_object_get(reply, "t")));
    }
    episode->tally->answered[kind]++;
    episode->tally->accepted[kind] += ok;
}

void troupe_listen(Episode *episode) {
    PLAYERS_EACH (player, episode) {
        if (player->member == NULL) {
            continue;
        }
        for (json_t *replies = player->member->replies; json_array_size(replies) > 0;
             json_array_remove(replies, 0)) {
            if (player->unanswered.count == 0) {
                report_fault("%s got more replies than they sent commands", player->name);
            }
            read_reply(episode, player, json_array_get(replies, 0));
            ARRAY_REMOVE(&player->unanswered, 0, 1);
        }
        if (json_array_size(player->member->news) > 0) {
            json_array_clear(player->member->news);
        }
    }
}

// A frame is a little behind, so it may miss a parting or a rejoining that has only just happened.
static void check_trains(const Episode *episode, const Player *player, bool was_calm) {
    const Member *member = player->member;
    for (uint32_t i = 0; i < member->frame->train_count; i++) {
        const rh_train *shown = &member->frame->trains[i];
        const Train *train = fleet_find(sim_fleet(episode->party->sim), shown->id);
        if (was_calm && (train == NULL || train->count != shown->vehicle_count)) {
            report_fault("%s is shown a %s that the server does not have", player->name, shown->id);
        }
    }
    if (member->accuracy.strays > member->accuracy.positions / 10) {
        report_fault("%s is shown vehicles up to %.2f m off", player->name,
                     member->accuracy.worst_m);
    }
}

static void check_seat(const Episode *episode, const Player *player) {
    const char *seat = rh_client_seat(player->member->client);
    if (seat != NULL && strcmp(party_driver(episode->party, seat), player->name) != 0) {
        report_fault("%s thinks that they drive %s", player->name, seat);
    }
    if (seat != NULL && member_train(player->member, seat) == NULL) {
        report_fault("%s is not shown %s, which they drive", player->name, seat);
    }
}

static void check_view(const Episode *episode, const Player *player, bool was_calm) {
    const Member *member = player->member;
    if (member->state == RH_CLOSED && player->unanswered.count == 0) {
        return; // such as by a ban
    }
    if (member->state != RH_PLAYING || player->unanswered.count > 0 || member->frame == NULL) {
        report_fault("%s still waits for the server", player->name);
    }
    check_trains(episode, player, was_calm);
    check_seat(episode, player);
}

void troupe_converge(Episode *episode) {
    PLAYERS_EACH (player, episode) {
        if (player->member != NULL) {
            player->member->line = GOOD_LINE;
        }
    }
    for (uint32_t i = 0; i < SETTLE_S; i++) {
        episode_wait(episode, 1);
        core_console_send(episode->party->core, "resume"); // a pause may still be on its way
    }
    episode_wait(episode, 1);
    PLAYERS_EACH (player, episode) {
        if (player->member != NULL) {
            player->member->watching = true;
        }
    }
    const uint32_t train_count = sim_fleet(episode->party->sim)->train_count;
    episode_wait(episode, COMPARE_S);
    PLAYERS_EACH (player, episode) {
        if (player->member != NULL) {
            check_view(episode, player, sim_fleet(episode->party->sim)->train_count == train_count);
        }
    }
    PLAYERS_EACH (player, episode) {
        leave(player);
    }
    episode_wait(episode, 1);
}
