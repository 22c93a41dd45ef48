#include "core/control.h"

#include "core/rollback.h"

bool control_holds_world(const Core *core) {
    return core->is_paused || core->is_rolling_back || core->is_stopping ||
           (core->config.pause_when_empty && lobby_connected_count(core->lobby) == 0);
}

static void set_paused(Core *core, bool is_paused) {
    if (core->is_paused != is_paused) {
        core_announce(core, is_paused ? "an admin has paused the world" : "the world runs again");
    }
    core->is_paused = is_paused;
}

static bool carry_out(Core *core, const Command *command, Ticket *ticket, Error *error) {
    Store *store = core->config.store;
    if (command->kind == COMMAND_PAUSE || command->kind == COMMAND_RESUME) {
        set_paused(core, command->kind == COMMAND_PAUSE);
        return true;
    }
    core->is_stopping = command->kind == COMMAND_STOP;
    if (store == NULL) {
        return core->is_stopping ||
               FAIL(error, "not_saving", "this server was started with --no-save");
    }
    if (command->kind == COMMAND_ROLLBACK) {
        return rollback_begin(core, command->arguments[0].number, error);
    }
    *ticket = store_ask_checkpoint(store);
    return true;
}

json_t *control_apply(Core *core, const Session *session, const Command *command, Ticket *ticket) {
    Error error;
    return command_is_allowed(command, session->role, &error) &&
                   carry_out(core, command, ticket, &error)
               ? reply_ok(sim_time_s(core->sim))
               : reply_refusal(sim_time_s(core->sim), &error);
}
