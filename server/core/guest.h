// The inside of the core, where a session meets the simulation and its replication.
#pragma once

#include "core/core.h"
#include "core/workshop.h"
#include "replicate/replicate.h"
#include "session/session.h"

typedef struct Listing Listing;

// Owns all that it points to.
typedef struct {
    json_t *reply;
    uint64_t tick;
    Ticket ticket; // what it waits for
    double since_s;
    bool awaits_rollback;
    Listing *listing; // that is being written for it, or NULL
    char *text;       // that takes its place once that is done, or NULL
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

// Tells the client if its seat has changed.
void guest_note_seat(const Core *core, Session *session);

// Frees the seat of one who has gone, and has the AI drive for one who is away.
void guest_tend_seat(const Core *core, Session *session);

void guest_run_commands(Core *core, Session *session);

// Records a command in the audit log, and replies to it. Takes the reply over.
void guest_answer(Core *core, Session *session, const char *line, json_t *reply, Ticket ticket);

// Has a command of SCOPE_LAYOUT carried out, and answered by a later editions_tend.
bool editions_order(Core *core, Session *session, const char *line, const Command *command,
                    Error *error);
void editions_tend(Core *core);
void editions_follow_rollback(Core *core);

// Gives a command of the world to the simulation and the journal, and returns its reply.
json_t *guest_apply(const Core *core, const Session *session, const char *line,
                    const Command *command);

// Carries out a command of SCOPE_CORE. Sets the ticket if the reply must wait for the disk.
json_t *control_apply(Core *core, const Session *session, const Command *command, Ticket *ticket);
bool control_holds_world(const Core *core);

// `waits` is for the disk, until the rollback is over.
bool rollback_begin(Core *core, double back_s, Error *error);
void rollback_tend(Core *core, bool waits);

// Takes over the reply and any listing, and sends it as soon as the ticket and any earlier replies
// allow.
void guest_reply(Core *core, Session *session, json_t *reply, Ticket ticket, Listing *listing);
void guest_send_replies(Core *core, Session *session);

// Whether a session may have another command carried out now; and whether none may.
bool work_allow(Core *core, Session *session);
bool work_fill_tick(const Core *core);
void work_charge_search(Core *core, Session *session, uint64_t legs);
void work_charge_reply(Core *core, size_t size);

// NULL for a command that makes no list, or one that may be made at once.
Listing *listing_if_long(Core *core, Session *session, const Command *command);
void listing_free(Listing *listing);

// Writes a tick's share of the lists.
void listings_tend(Core *core);

void held_reply_free(HeldReply *held);

// Turns a reply that is held into a refusal.
void held_reply_refuse(HeldReply *held, const Error *error);

// Sends what is due at a snapshot's tick.
void guest_show_world(Core *core, Session *session);

// The same for a world that stands still, whose snapshots all have one tick.
void guests_show_still(Core *core);

// For a world that has changed other than by a step.
void guests_forget_world(Core *core);

void guests_tell_event(const Core *core, const Event *event);

// Tells those who want all events if the player has come or gone.
void guest_note_presence(const Core *core, Session *session);

static inline Guest *guest_of(Session *session) {
    if (session->attachment == NULL) {
        session->attachment = NEW(Guest, 1);
    }
    return session->attachment;
}

static inline ActorId actor_of(const Session *session) {
    return (ActorId){session->id};
}
