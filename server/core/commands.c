// Takes the players' commands to whatever carries them out, and looks after their seats.
#include "core/guest.h"

#define USUAL_LINE_BYTES 64    // so that walking and levers are never made to wait
#define RECORD_EXTRA_BYTES 150 // what a line of the audit log has beside the command

static const Rate refusal_log_rate = {.per_s = 2, .burst = 60};

void guest_note_seat(const Core *core, Session *session) {
    const Train *train = fleet_train(sim_fleet(core->sim), sim_seat(core->sim, actor_of(session)));
    const char *seat = train != NULL ? train->name : "";
    if (strcmp(session->seat, seat) != 0) {
        text_store(session->seat, sizeof session->seat, seat);
        log_audit(LOG_DETAIL, session_subject(session, "seat"), "%s at t=%.2f: in %s",
                  session->name, sim_time_s(core->sim), train != NULL ? seat : "no cab");
        session_tell(session, NOTE_SEAT, true, sim_tick(core->sim), seat);
        Guest *guest = guest_of(session);
        free(guest->ahead);
        guest->ahead = NULL;
    }
}

static void tell_simulation(const Core *core, const Session *session, SimInputKind kind) {
    SimInput input = {.kind = kind, .actor = actor_of(session)};
    if (kind == SIM_INPUT_JOINED) {
        text_store(input.name, sizeof input.name, session->name);
    }
    core_feed(core, &input);
}

// One who is away is looked at in every tick, since a command that waited may yet seat them.
void guest_tend_seat(const Core *core, Session *session) {
    Guest *guest = guest_of(session);
    if (!guest->has_joined) {
        tell_simulation(core, session, SIM_INPUT_JOINED);
    }
    if (session->state == SESSION_ENDED || (guest->may_drive && session->role < ROLE_DRIVER)) {
        tell_simulation(core, session, SIM_INPUT_GONE);
        guest_note_seat(core, session);
    } else if (session->state == SESSION_AWAY) {
        tell_simulation(core, session, SIM_INPUT_AWAY);
    } else if (guest->away) {
        tell_simulation(core, session, SIM_INPUT_BACK);
    }
    guest->has_joined = true;
    guest->may_drive = session->role >= ROLE_DRIVER;
    guest->away = session->state == SESSION_AWAY;
}

static json_t *apply_to_players(const Core *core, Session *session, const Command *command,
                                Ticket *ticket) {
    const Standings *changes = &lobby_players(core->lobby)->changes;
    const uint32_t count = changes->count;
    json_t *reply = session_apply(core->lobby, session, command, sim_tick(core->sim));
    if (command->kind == COMMAND_PLAYERS && core->is_paused) {
        json_object_set_new(reply, "paused", json_true());
    }
    if (core->config.store != NULL && changes->count > count) {
        *ticket = store_ask_journal(core->config.store);
    }
    return reply;
}

// One that is refused goes in the journal too, since looking into it may have changed some state.
json_t *guest_apply(const Core *core, const Session *session, const char *line,
                    const Command *command) {
    const Actor actor = {actor_of(session), session->name, session->role};
    json_t *reply = sim_apply(core->sim, &actor, command);
    if (core->config.store != NULL && !command_table[command->kind].query) {
        store_note_command(core->config.store, &actor, line, !reply_is_ok(reply));
    }
    return reply;
}

static json_t *apply_to_world(Core *core, Session *session, const char *line,
                              const Command *command, Ticket *ticket) {
    const CommandInfo *info = &command_table[command->kind];
    const uint64_t work = sim_work(core->sim) - sim_take_work(core->sim, actor_of(session));
    json_t *reply = guest_apply(core, session, line, command);
    work_charge_search(core, session, sim_work(core->sim) - work);
    if (core->config.store != NULL && !info->query && !info->lever && reply_is_ok(reply)) {
        *ticket = store_ask_journal(core->config.store);
    }
    return reply;
}

// Sets the ticket if the reply must wait for the disk, or the listing if for that. It cuts off any
// comment, which is not kept. NULL if the reply comes later.
static json_t *carry_out(Core *core, Session *session, char *line, Command *command, Ticket *ticket,
                         Listing **listing) {
    Error error;
    if (!command_parse(line, command, &error)) {
        command->kind = COMMAND_NONE;
        return reply_refusal(sim_time_s(core->sim), &error);
    }
    if (command->kind == COMMAND_NONE) {
        return reply_ok(sim_time_s(core->sim));
    }
    line[command->length] = '\0';
    const CommandInfo *info = &command_table[command->kind];
    if (info->scope == SCOPE_SCRIPT) {
        error_set(&error, "scripts_only", "%s works only in a script", info->name);
        return reply_refusal(sim_time_s(core->sim), &error);
    }
    *listing = listing_if_long(core, session, command);
    if (*listing != NULL) {
        return reply_ok(sim_time_s(core->sim));
    }
    if (info->scope == SCOPE_LAYOUT) {
        return editions_order(core, session, line, command, &error)
                   ? NULL
                   : reply_refusal(sim_time_s(core->sim), &error);
    }
    if (info->scope == SCOPE_CORE) {
        return control_apply(core, session, command, ticket);
    }
    return info->scope == SCOPE_SERVER ? apply_to_players(core, session, command, ticket)
                                       : apply_to_world(core, session, line, command, ticket);
}

// A host can see who tried what they may not, and what the admins did. Says whether it is logged.
static bool log_command(const Core *core, Session *session, const char *line, CommandKind kind,
                        const json_t *reply) {
    if (kind == COMMAND_SAY) {
        return reply_is_ok(reply); // as chat
    }
    if (reply_is_ok(reply) && !command_table[kind].lever) {
        log_audit(command_table[kind].role == ROLE_ADMIN ? LOG_INFO : LOG_DETAIL,
                  session_subject(session, "command"), "%s at t=%.2f: %s", session->name,
                  sim_time_s(core->sim), line);
        return true;
    }
    if (reply_is_ok(reply) ||
        !bucket_take(&guest_of(session)->refusal_log, refusal_log_rate, core->now_s)) {
        return false;
    }
    log_audit(LOG_WARNING, session_subject(session, "refusal"), "refused %s at t=%.2f: %s: %s",
              session->name, sim_time_s(core->sim), line,
              json_string_value(json_object_get(reply, "message")));
    return true;
}

static void record(const Core *core, Session *session, const char *line, const Command *command,
                   const json_t *reply) {
    if (!command_table[command->kind].query) {
        const bool is_logged = log_command(core, session, line, command->kind, reply);
        session_count_record(core->lobby, session,
                             is_logged
                                 ? command->length + RECORD_EXTRA_BYTES
                                 : MAXIMUM(command->length, USUAL_LINE_BYTES) - USUAL_LINE_BYTES);
    }
}

static void answer(Core *core, Session *session, const char *line, const Command *command,
                   json_t *reply, Ticket ticket, Listing *listing) {
    record(core, session, line, command, reply);
    guest_note_seat(core, session); // before the reply, so that a script can count on it
    guest_reply(core, session, reply_to(line, reply), ticket, listing);
}

void guest_answer(Core *core, Session *session, const char *line, json_t *reply, Ticket ticket) {
    Command command;
    command_parse(line, &command, &(Error){0});
    answer(core, session, line, &command, reply, ticket, NULL);
}

void guest_run_commands(Core *core, Session *session) {
    const Guest *guest = guest_of(session);
    char *line = NULL;
    while (!core->is_rolling_back && !core->is_stopping && !guest->is_building &&
           guest->replies.count < COMMANDS_UNANSWERED_MAX && work_allow(core, session) &&
           (line = session_take_command(core->lobby, session)) != NULL) {
        Command command;
        Ticket ticket = {0};
        Listing *listing = NULL;
        json_t *reply = carry_out(core, session, line, &command, &ticket, &listing);
        if (reply != NULL) {
            answer(core, session, line, &command, reply, ticket, listing);
        }
        free(line);
    }
}
