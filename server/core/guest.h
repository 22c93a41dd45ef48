// The inside of the core, where a session meets the simulation and its replication.
#pragma once

#include "core/core.h"
#include "replicate/replicate.h"
#include "session/session.h"

typedef struct {
    json_t *reply;
    uint64_t tick;
    Ticket ticket; // what it waits for
    double since_s;
} HeldReply;

// What the core keeps for each session.
typedef struct {
    Viewer *viewer; // NULL while it is not watching
    uint32_t connection;
    bool has_joined; // these three as the simulation was last told
    bool may_drive;
    bool away;
    char *ahead;         // as last sent
    uint64_t ahead_tick; // when that was last looked at
    Bucket refusal_log;
    ARRAY(HeldReply) replies; // oldest first
} Guest;

struct Core {
    CoreConfig config;
    Sim *sim;
    Transport *transport;
    Bytes world;
    Lobby *lobby;
    Replicator *replicator;
    double now_s;
    uint32_t snapshot_stride;
    bool save_failing; // as the players were last told
    Session *console;  // NULL until it is used
    ARRAY(char *) console_replies;
};

// Tells the client if its seat has changed.
void guest_note_seat(const Core *core, Session *session);

// Frees the seat of one who has gone, and has the AI drive for one who is away.
void guest_tend_seat(const Core *core, Session *session);

void guest_run_commands(Core *core, Session *session);

// Takes the reply over, and sends it as soon as the ticket and any earlier replies allow.
void guest_reply(Core *core, Session *session, json_t *reply, Ticket ticket);
void guest_send_replies(Core *core, Session *session);

// Sends what is due at a snapshot's tick.
void guest_show_world(const Core *core, Session *session);

void guests_tell_event(const Core *core, const Event *event);

static inline Guest *guest_of(Session *session) {
    if (session->attachment == NULL) {
        session->attachment = NEW(Guest, 1);
    }
    return session->attachment;
}

static inline ActorId actor_of(const Session *session) {
    return (ActorId){session->id};
}
