// Who is on the server: handshakes, identities, roles and rate limits. A session is one player's
// stay, and outlives a lost connection. The Lobby owns every session, and borrows its transport and
// what its LobbyConfig points to.
#pragma once

#include "net/limit.h"
#include "net/transport.h"
#include "proto/note.h"
#include "session/players.h"

#define SESSION_AWAY_S 120.0

typedef struct Lobby Lobby;
typedef struct Link Link;

typedef struct {
    const char *server_name;
    const char *motd;
    uint32_t max_players;
    uint32_t max_per_address;
    Role default_role;
    const char *password;
    const char *admin_password;
    const char *data_folder;
    const char *allow_file;
    WireSpan world;     // packed
    const Atlas *atlas; // its land, or NULL
    double epoch_s;     // the time since 1970 at which the steady clock read 0
} LobbyConfig;

typedef enum {
    SESSION_CONNECTED,
    SESSION_AWAY,
    SESSION_ENDED, // freed by the next lobby_sweep
} SessionState;

typedef struct {
    uint32_t id; // from 1, never used again
    SessionState state;
    char name[NAME_SIZE];
    Role role;
    bool is_console;
    bool is_privileged; // an admin by admin.key or by the password, whatever its name

    // The lobby's owner keeps these.
    char seat[NAME_SIZE]; // the train that it sits in, or empty
    void *attachment;

    // Of the present connection.
    uint32_t connections; // how many there have been
    bool watching;        // it has the world, and has said what it wants to see
    bool follows_editions;
    Interest interest;
    uint64_t acknowledged_tick;

    // The rest is the lobby's own.
    Link *link;
    Key key;
    char key_text[KEY_TEXT_SIZE];
    NetAddress address;
    uint8_t token[TOKEN_SIZE];
    double away_since_s;
    ARRAY(char *) commands; // waiting, oldest first
    uint64_t commands_received;
    Bytes notes;          // the end of the stream, from no later than what is acknowledged
    uint64_t notes_start; // their place in it
    uint64_t notes_acknowledged;
    uint64_t edition_end; // of the last note of a new edition
    Bucket command_bucket;
    Bucket chat_bucket;
    Bucket record_bucket;
    double sketch_m[COMMAND_ARGUMENTS_MAX]; // x, y and z of each point
    uint32_t sketch_count;
    double sketched_s;
} Session;

typedef ARRAY(Session *) Sessions;

// NULL on error.
Lobby *lobby_create(const LobbyConfig *config, Transport *transport, Error *error);

// Tells every client that the server is closing.
void lobby_free(Lobby *lobby);

// Takes in all that has come, and notices who has fallen silent. Stops at each status query to
// return true with it; call it until it is false.
bool lobby_receive(Lobby *lobby, double now_s, NetEvent *query);

// Sends as much of each session's notes and of the world as its line has room for.
void lobby_send(Lobby *lobby);

void lobby_sweep(Lobby *lobby);

// In order of id.
const Sessions *lobby_sessions(const Lobby *lobby);
uint32_t lobby_connected_count(const Lobby *lobby);
Players *lobby_players(Lobby *lobby);

// In place of all that it remembers of players. Sessions are brought into line with it.
void lobby_recall(Lobby *lobby, const Standings *standings, uint64_t tick);

// Has every client connect again and resume its session, and so start its snapshots afresh.
void lobby_reconnect_all(Lobby *lobby);

// Borrows another packed world. Clients that have the one before are sent the patch, and those
// that do not yet have it connect again.
void lobby_set_world(Lobby *lobby, WireSpan world, const Atlas *atlas, WireSpan patch,
                     uint64_t tick);

// An admin with no connection, for the server's own terminal. It is not among the sessions, and is
// told nothing.
Session *lobby_console(Lobby *lobby);

// The next command line, which the caller frees, or NULL. A session that sends too fast, or does
// not read its replies, is made to wait; nothing is thrown away.
char *session_take_command(Lobby *lobby, Session *session);

// Whether it has much still to read.
bool session_is_backed_up(const Session *session);

// Counts bytes that its commands have put in the audit log or the journal. Those drop nothing to
// make room, so a session that would fill the disk is made to wait.
void session_count_record(Lobby *lobby, Session *session, uint32_t size);

// Carries out a command of SCOPE_SERVER, if the role allows, and returns its reply.
json_t *session_apply(Lobby *lobby, Session *session, const Command *command, uint64_t tick);

// Events and chat are left out for a session that is far behind. Everything else arrives.
void session_tell(Session *session, NoteKind kind, bool ok, uint64_t tick, const char *text);

void session_notify(Session *session, uint64_t tick, const char *text);

// Sends one message that may be lost. One too large for a datagram goes reliably instead, if the
// line is not backed up already.
void session_send(Lobby *lobby, Session *session, const Message *message);

// Whether it can read a snapshot of the present edition.
static inline bool session_is_watching(const Session *session) {
    return session->watching && session->notes_acknowledged >= session->edition_end;
}

static inline bool session_is_seated(const Session *session) {
    return session->seat[0] != '\0';
}

static inline LogSubject session_subject(const Session *session, const char *event) {
    return (LogSubject){event, session->name, session_is_seated(session) ? session->seat : NULL,
                        NULL};
}
