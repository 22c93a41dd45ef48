// Puts each new edition of the world in force: in the simulation, the journal and the clients.
#include "core/guest.h"

#include "proto/world_pack.h"

bool editions_order(Core *core, Session *session, const char *line, const Command *command,
                    Error *error) {
    if (!command_is_allowed(command, session->role, error)) {
        return false;
    }
    workshop_order(core->workshop, &(Actor){actor_of(session), session->name, session->role}, line);
    guest_of(session)->is_building = true;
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

static Ticket put_in_force(Core *core, Job *job) {
    guests_forget_world(core);
    ARRAY_EACH (Session *, session, lobby_sessions(core->lobby)) {
        guest_of(*session)->starts_whole = true;
    }
    publish(core, job->packed, span_of_bytes(&job->client_patch));
    job->packed = (Bytes){0};
    for (uint32_t i = 0; job->revision.is_forced && i < job->revision.news.count; i++) {
        log_info("reload: %s", job->revision.news.items[i]);
    }
    Store *store = core->config.store;
    if (store == NULL) {
        return (Ticket){0};
    }
    store_note_edition(store, &(Actor){job->actor, job->name, job->role}, job->line,
                       &job->journal_patch);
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

void editions_tend(Core *core) {
    Job *job = core->is_rolling_back || core->is_stopping
                   ? NULL
                   : workshop_tend(core->workshop, sim_world(core->sim));
    if (job == NULL) {
        return;
    }
    const bool done = job->is_made && revision_adopt(&job->revision, core->sim, &job->error);
    const Ticket ticket = done ? put_in_force(core, job) : (Ticket){0};
    json_t *reply = done ? revision_reply(&job->revision, core->sim)
                         : reply_refusal(sim_time_s(core->sim), &job->error);
    Session *session = session_of(core, job->actor);
    if (session != NULL) {
        guest_of(session)->is_building = false;
        guest_answer(core, session, job->line, reply, ticket);
        return;
    }
    if (done) {
        log_audit(LOG_DETAIL, (LogSubject){.event = "command", .player = job->name},
                  "%s at t=%.2f: %s", job->name, sim_time_s(core->sim), job->line);
    }
    json_decref(reply);
}
