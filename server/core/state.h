// The inside of the core, where a session meets the simulation and its replication.
#pragma once

#include "core/core.h"
#include "core/workshop.h"
#include "replicate/replicate.h"
#include "session/session.h"

typedef struct Listing Listing;

// What a reply waits for. A zeroed one is nothing.
typedef struct {
    Ticket ticket;
    Listing *listing; // that is being written for it, or NULL
    bool preview;
} Holdup;

// Owns all that it points to.
typedef struct {
    json_t *reply;
    uint64_t tick;
    Ticket ticket; // what it waits for
    double since_s;
    bool awaits_rollback;
    Listing *listing; // that is being written for it, or NULL
    char *text;       // that takes its place once that is done, or NULL
    bool awaits_preview;
} HeldReply;

// What the core keeps for each session.
typedef struct {
    Viewer *viewer; // NULL while it is not watching
    uint32_t connection;
    bool has_joined; // these three as the simulation was last told
    bool may_drive;
    bool away;
    bool is_present;     // as the other players were last told
    bool saw_still;      // its last snapshot was of a world that stood still
    bool starts_whole;   // its next must hold all that it sees
    bool is_building;    // its commands wait for an edition
    char *ahead;         // as last sent
    uint64_t ahead_tick; // when that was last looked at
    Bucket refusal_log;
    Bucket work;
    Bucket rows;              // of lists
    ARRAY(HeldReply) replies; // oldest first
} Guest;

struct Core {
    CoreConfig config;
    Sim *sim;
    Transport *transport;
    const World *published; // a share of the edition that clients are given
    Bytes world;            // that, packed
    Workshop *workshop;
    Workshop *previews; // a second, so that no edit waits for one
    Lobby *lobby;
    Replicator *replicator; // NULL until it is next needed, which spares the tick of a new edition
    double now_s;
    uint32_t snapshot_stride;
    bool save_failing; // as the players were last told
    Session *console;  // NULL until it is used
    ARRAY(char *) console_replies;
    uint64_t beat;      // ticks of the server, whether or not the world stepped
    uint64_t tick_work; // by commands, since the last tick's began
    uint32_t tick_rows;
    uint32_t first_turn; // the session whose commands go first, as an index
    Bucket shared_work;
    bool is_paused; // by an admin
    bool is_rolling_back;
    bool is_stopping;
    uint32_t parting_ticks; // since the last reply went, while it is stopping
};

static inline Guest *guest_of(Session *session) {
    if (session->attachment == NULL) {
        session->attachment = NEW(Guest, 1);
    }
    return session->attachment;
}

static inline ActorId actor_of(const Session *session) {
    return (ActorId){session->id};
}
