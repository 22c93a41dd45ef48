// Takes the players' commands to whatever carries them out, and looks after their seats.
#include "core/guest.h"
#include "proto/forms.h"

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

static void free_seat(const Core *core, Session *session) {
    const Actor actor = {actor_of(session), session->name, ROLE_DRIVER};
    json_decref(sim_apply(core->sim, &actor, &(Command){.kind = COMMAND_LEAVE}));
    guest_of(session)->away = false;
    guest_note_seat(core, session);
}

// The simulation hears only of those who have a seat, so onlookers leave no trace in it.
void guest_tend_seat(const Core *core, Session *session) {
    if (!session_is_seated(session)) {
        return;
    }
    Guest *guest = guest_of(session);
    if (session->state == SESSION_ENDED || session->role < ROLE_DRIVER) {
        free_seat(core, session);
    } else if (guest->away != (session->state == SESSION_AWAY)) {
        guest->away = !guest->away;
        sim_set_away(core->sim, actor_of(session), guest->away);
    }
}

static json_t *carry_out(const Core *core, Session *session, const char *line, Command *command) {
    Error error;
    if (!command_parse(line, command, &error)) {
        command->kind = COMMAND_NONE;
        return reply_refusal(sim_time_s(core->sim), &error);
    }
    if (command->kind == COMMAND_NONE) {
        return reply_ok(sim_time_s(core->sim));
    }
    const CommandInfo *info = &command_table[command->kind];
    if (info->scope == SCOPE_SCRIPT) {
        error_set(&error, "scripts_only", "%s works only in a script", info->name);
        return reply_refusal(sim_time_s(core->sim), &error);
    }
    if (info->scope == SCOPE_SERVER) {
        return session_apply(core->lobby, session, command, sim_tick(core->sim));
    }
    return sim_apply(core->sim, &(Actor){actor_of(session), session->name, session->role}, command);
}

// A host can see who tried what they may not, and what the admins did.
static void log_command(const Core *core, Session *session, const char *line, CommandKind kind,
                        const json_t *reply) {
    const char *refusal = json_string_value(json_object_get(reply, "message"));
    if (kind == COMMAND_NONE || kind == COMMAND_SAY || command_table[kind].query) {
        return;
    }
    if (json_is_true(json_object_get(reply, "ok"))) {
        if (!command_table[kind].lever) {
            log_audit(command_table[kind].role == ROLE_ADMIN ? LOG_INFO : LOG_DETAIL,
                      session_subject(session, "command"), "%s at t=%.2f: %s", session->name,
                      sim_time_s(core->sim), line);
        }
    } else if (bucket_take(&guest_of(session)->refusal_log, refusal_log_rate, core->now_s)) {
        log_audit(LOG_WARNING, session_subject(session, "refusal"), "refused %s at t=%.2f: %s: %s",
                  session->name, sim_time_s(core->sim), line, refusal);
    }
}

// Takes the reply over.
static void send_reply(Core *core, Session *session, json_t *reply) {
    char *text = form_text(reply);
    if (session->is_console) {
        ARRAY_PUSH(&core->console_replies, text_copy(text));
    } else if (strlen(text) <= NOTE_TEXT_MAX) {
        session_tell(session, NOTE_REPLY, json_is_true(json_object_get(reply, "ok")),
                     sim_tick(core->sim), text);
    } else {
        const Error error = {"too_long", "the reply is too long to send"};
        send_reply(core, session, reply_refusal(sim_time_s(core->sim), &error));
    }
    free(text);
    json_decref(reply);
}

void guest_run_commands(Core *core, Session *session) {
    for (char *line; (line = session_take_command(core->lobby, session)) != NULL; free(line)) {
        Command command;
        json_t *reply = carry_out(core, session, line, &command);
        log_command(core, session, line, command.kind, reply);
        guest_note_seat(core, session); // before the reply, so that a script can count on it
        send_reply(core, session, reply);
    }
}
