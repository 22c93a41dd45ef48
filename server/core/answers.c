#include "core/answers.h"

#include "core/replies.h"
#include "core/seats.h"

#define USUAL_LINE_BYTES 64    // so that walking and levers are never made to wait
#define RECORD_EXTRA_BYTES 150 // what a line of the audit log has beside the command

static const Rate refusal_log_rate = {.per_s = 2, .burst = 60};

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

void guest_answer(Core *core, Session *session, const char *line, const Command *command,
                  json_t *reply, Holdup holdup) {
    record(core, session, line, command, reply);
    guest_note_seat(core, session); // before the reply, so that a script can count on it
    guest_reply(core, session, reply_to(line, reply), holdup);
}
