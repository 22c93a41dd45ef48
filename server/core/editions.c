#include "core/editions.h"

#include "core/answers.h"
#include "core/output.h"
#include "core/replies.h"
#include "proto/world_pack.h"

bool editions_order(Core *core, Session *session, const char *line, const Command *command,
                    Error *error) {
    if (!command_is_allowed(command, session->role, error)) {
        return false;
    }
    workshop_order(core->workshop, &(Actor){actor_of(session), session->name, session->role}, line,
                   false);
    guest_of(session)->is_building = true;
    return true;
}

// NULL if it has no preview in hand.
static HeldReply *held_preview(Session *session) {
    ARRAY_EACH (HeldReply, held, &guest_of(session)->replies) {
        if (held->awaits_preview) {
            return held;
        }
    }
    return NULL;
}

bool previews_order(Core *core, Session *session, const char *line, const Command *command,
                    Error *error) {
    if (!command_is_allowed(command, session->role, error)) {
        return false;
    }
    if (held_preview(session) != NULL) {
        return FAIL(error, "too_soon", "your last preview has yet to be answered");
    }
    workshop_order(core->previews, &(Actor){actor_of(session), session->name, session->role}, line,
                   true);
    return true;
}

// Takes the packed world over.
static void publish(Core *core, Bytes packed, WireSpan patch) {
    ARRAY_FREE(&core->world);
    core->world = packed;
    world_free(core->published);
    core->published = world_share(sim_world(core->sim));
    lobby_set_world(core->lobby, span_of_bytes(&core->world), core->published->atlas, patch,
                    sim_tick(core->sim));
}

void editions_follow_rollback(Core *core) {
    if (core->published != sim_world(core->sim)) {
        publish(core, world_pack(sim_world(core->sim)), (WireSpan){0});
    }
}

static Ticket put_in_force(Core *core, Task *task) {
    guests_forget_world(core);
    ARRAY_EACH (Session *, session, lobby_sessions(core->lobby)) {
        guest_of(*session)->starts_whole = true;
    }
    publish(core, task->packed, span_of_bytes(&task->client_patch));
    task->packed = (Bytes){0};
    for (uint32_t i = 0; task->revision.is_forced && i < task->revision.news.count; i++) {
        log_info("reload: %s", task->revision.news.items[i]);
    }
    Store *store = core->config.store;
    if (store == NULL) {
        return (Ticket){0};
    }
    store_note_edition(store, &(Actor){task->actor, task->name, task->role}, task->line,
                       &task->journal_patch);
    return store_ask_journal(store);
}

// NULL if it has ended meanwhile.
static Session *session_of(const Core *core, ActorId actor) {
    ARRAY_EACH (Session *, session, lobby_sessions(core->lobby)) {
        if (ID_EQUAL(actor_of(*session), actor)) {
            return *session;
        }
    }
    return core->console != NULL && ID_EQUAL(actor_of(core->console), actor) ? core->console : NULL;
}

static void answer_preview(Core *core) {
    Task *task = workshop_tend(core->previews, sim_world(core->sim));
    Session *session = task != NULL ? session_of(core, task->actor) : NULL;
    HeldReply *held = session != NULL ? held_preview(session) : NULL;
    if (held == NULL) {
        return;
    }
    held->awaits_preview = false;
    if (task->before != sim_world(core->sim)) {
        held_reply_refuse(held, &(Error){"outdated", "the world has changed meanwhile"});
    } else if (task->is_made && revision_adopt(&task->revision, core->sim, &task->error)) {
        json_object_update_missing_new(held->reply, revision_reply(&task->revision, core->sim));
    } else {
        held_reply_refuse(held, &task->error);
    }
}

void editions_tend(Core *core) {
    Task *task = core->is_rolling_back || core->is_stopping
                     ? NULL
                     : workshop_tend(core->workshop, sim_world(core->sim));
    if (task == NULL) {
        answer_preview(core);
        return;
    }
    const bool done = task->is_made && revision_adopt(&task->revision, core->sim, &task->error);
    const Ticket ticket = done ? put_in_force(core, task) : (Ticket){0};
    json_t *reply = done ? revision_reply(&task->revision, core->sim)
                         : reply_refusal(sim_time_s(core->sim), &task->error);
    Session *session = session_of(core, task->actor);
    if (session != NULL) {
        guest_of(session)->is_building = false;
        Command command;
        command_parse(task->line, &command, &(Error){0});
        guest_answer(core, session, task->line, &command, reply, (Holdup){.ticket = ticket});
        return;
    }
    if (done) {
        log_audit(LOG_DETAIL, (LogSubject){.event = "command", .player = task->name},
                  "%s at t=%.2f: %s", task->name, sim_time_s(core->sim), task->line);
    }
    json_decref(reply);
}
