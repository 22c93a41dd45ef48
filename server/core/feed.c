#include "core/feed.h"

void core_feed(const Core *core, const SimInput *input) {
    if (!sim_needs(core->sim, input)) {
        return;
    }
    sim_feed(core->sim, input);
    if (core->config.store != NULL) {
        store_note_input(core->config.store, input);
    }
}

// One that is refused goes in the journal too, since looking into it may have changed some state.
json_t *guest_apply(const Core *core, const Session *session, const char *line,
                    const Command *command) {
    const Actor actor = {actor_of(session), session->name, session->role};
    if (!command_table[command->kind].query || command->kind == COMMAND_LOGBOOK) {
        SimInput input = {.kind = SIM_INPUT_KEY,
                          .actor = actor.id,
                          .key = hash_bytes(0, &session->key, sizeof session->key)};
        text_store(input.name, sizeof input.name, session->name);
        core_feed(core, &input);
    }
    json_t *reply = sim_apply(core->sim, &actor, command);
    if (core->config.store != NULL && !command_table[command->kind].query) {
        store_note_command(core->config.store, &actor, line, !reply_is_ok(reply));
    }
    return reply;
}
