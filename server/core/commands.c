#include "core/commands.h"

#include "core/answers.h"
#include "core/control.h"
#include "core/editions.h"
#include "core/feed.h"
#include "core/listings.h"
#include "core/work.h"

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

// It cuts off any comment, which is not kept. NULL if the reply comes later.
static json_t *carry_out(Core *core, Session *session, char *line, Command *command,
                         Holdup *holdup) {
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
    holdup->listing = listing_if_long(core, session, command);
    if (holdup->listing != NULL) {
        return reply_ok(sim_time_s(core->sim));
    }
    if (info->scope == SCOPE_LAYOUT && info->query) {
        holdup->preview = previews_order(core, session, line, command, &error);
        return holdup->preview ? reply_ok(sim_time_s(core->sim))
                               : reply_refusal(sim_time_s(core->sim), &error);
    }
    if (info->scope == SCOPE_LAYOUT) {
        return editions_order(core, session, line, command, &error)
                   ? NULL
                   : reply_refusal(sim_time_s(core->sim), &error);
    }
    Ticket *ticket = &holdup->ticket;
    if (info->scope == SCOPE_CORE) {
        return control_apply(core, session, command, ticket);
    }
    return info->scope == SCOPE_SERVER ? apply_to_players(core, session, command, ticket)
                                       : apply_to_world(core, session, line, command, ticket);
}

void guest_run_commands(Core *core, Session *session) {
    const Guest *guest = guest_of(session);
    char *line = NULL;
    while (!core->is_rolling_back && !core->is_stopping && !guest->is_building &&
           guest->replies.count < COMMANDS_UNANSWERED_MAX && work_allow(core, session) &&
           (line = session_take_command(core->lobby, session)) != NULL) {
        Command command;
        Holdup holdup = {0};
        json_t *reply = carry_out(core, session, line, &command, &holdup);
        if (reply != NULL) {
            guest_answer(core, session, line, &command, reply, holdup);
        }
        free(line);
    }
}
