// The inside of the core, where a session meets the simulation and its replication.
#pragma once

#include "core/core.h"
#include "replicate/replicate.h"
#include "session/session.h"

// What the core keeps for each session.
typedef struct {
    Viewer *viewer; // NULL while it is not watching
    uint32_t connection;
    bool away;           // as the simulation has it
    char *ahead;         // as last sent
    uint64_t ahead_tick; // when that was last looked at
    Bucket refusal_log;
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
    Session *console; // NULL until it is used
    ARRAY(char *) console_replies;
};

// Tells the client if its seat has changed.
void guest_note_seat(const Core *core, Session *session);

// Frees the seat of one who has gone, and has the AI drive for one who is away.
void guest_tend_seat(const Core *core, Session *session);

void guest_run_commands(Core *core, Session *session);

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
