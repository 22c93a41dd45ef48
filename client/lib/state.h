// The inside of a client.
#pragma once

#include "crypto/noise.h"
#include "lib/client.h"
#include "lib/crowd.h"
#include "proto/note.h"

typedef enum {
    PHASE_RESTING, // between attempts
    PHASE_DIALLING,
    PHASE_AWAITS_HANDSHAKE,
    PHASE_AWAITS_WELCOME,
    PHASE_JOINED,
    PHASE_CLOSED,
} Phase;

// A password, and its slow key once that has been worked out.
typedef struct {
    char *text;
    bool has_key;
    Key key;
} Password;

typedef struct {
    Transport *transport;
    char *server;
    char *known_servers_file;
    Identity identity;
    Password password;
    Password admin_password;
    uint8_t token[TOKEN_SIZE];
    bool any_name;
    bool waits_for_server;
    bool has_server_key;
    Key server_key;
    bool trusted; // with the admin's proof

    Phase phase;
    PeerId peer;
    bool is_local; // the transport says that the server is on this machine
    Noise noise;
    Seal seal;
    double heard_s;  // when the last thing came that shows progress
    double outage_s; // since when it has not been joined
    bool has_dialled;
    bool was_answered;
    char loss_reason[160]; // the last that the transport gave, or empty
    uint32_t welcomes;
    uint32_t version_refusals;

    Bytes opened; // scratch
    Bytes encoded;
    Bytes sealed;
} Connection;

typedef struct {
    char *cache_folder;
    Key digest;
    uint32_t size;    // 0 until the first welcome
    Bytes packed;     // so far
    char *world_name; // of the first that came
} Download;

// The land that the client has, and the parcels that it has asked for.
typedef struct {
    Atlas *atlas;
    ARRAY(ParcelKey) asked; // oldest first
    Bytes arriving;         // of the first
} Parcels;

typedef struct {
    rh_message_kind kind;
    bool ok;
    double time_s;
    char *json;
} Letter;

// A queue, which runs from `taken` to the end.
typedef struct {
    ARRAY(Letter) letters;
    uint32_t taken;
} Letters;

typedef struct {
    char *line;
    bool quiet; // the library's own, whose reply is not given out
} Order;

typedef struct {
    ARRAY(Order) commands; // with no reply yet, oldest first
    uint64_t first_sequence;
    uint32_t sent;      // of those, on this connection
    uint32_t ever_sent; // and on any
    double waiting_s;   // since when the server has owed a reply and sent nothing
    double repeated_s;
    Bytes notes; // the start of one that has not all come
    uint64_t notes_received;
    Letters ready;
    Letters events; // waiting for the frames to reach them
    char *lent;
} Mail;

// A control as the player has just set it, until the server's word on it has come.
typedef struct {
    bool active;
    int32_t value;
    uint64_t sequence;
    uint64_t applied_tick; // TICK_MAX until the reply
} Forecast;

typedef struct {
    MapTrain train;
    uint64_t tick;
} MapEntry;

// The edition before, while its last frame is the newest that there is.
typedef struct {
    const World *world;
    Stage *stage;
} Former;

struct rh_client {
    Clock clock;
    const ClientStorage *storage;
    double now_s;
    Error failure;
    char name[NAME_SIZE];
    Welcome welcome;
    Connection connection;
    Download download;
    Parcels parcels;
    Mail mail;

    const World *world; // NULL until it has come
    Stage *stage;
    Former former;
    uint32_t editions;     // how many worlds it has had
    uint64_t edition_tick; // a snapshot from before this is of another
    bool awaits_edition;   // the first scenes of a new one
    Playback playback;
    bool has_played;
    uint64_t snapshots;
    uint64_t server_tick;

    Interest interest;
    bool interest_is_stale; // the server does not have it
    double interest_sent_s;
    uint64_t reported_tick;
    uint64_t reported_notes;
    double reported_s;

    char seat[NAME_SIZE];
    char *ahead;
    Forecast forecasts[DIAL_COUNT];
    Self self;
    ARRAY(MapEntry) map; // by number
    ARRAY(rh_map_train) map_trains;
    ARRAY(LockedTrack) locked;
};

// Closes the client for good, unless it is closed already.
void client_fail(rh_client *client, const Error *error);

// Takes a message from the server once the client has been let in. False if it breaks the protocol.
bool client_receive(rh_client *client, const Message *message);

// Takes in all that has come, and says whether anything had.
bool connection_poll(rh_client *client);

// Dials, and dials again when the server has fallen silent.
void connection_tend(rh_client *client);
void connection_break(rh_client *client);
void connection_send(Connection *connection, Channel channel, const Message *message);

// The steps of the handshake; false when the connection is no good.
bool handshake_begin(rh_client *client);
bool handshake_finish(rh_client *client, WireSpan noise);

// Adding takes the world over. Each add, and each find that is not NULL, needs a release.
void shared_world_add(const Key *digest, World *world);
const World *shared_world_find(const Key *digest);
void shared_world_release(const World *world);

// Between the two the client has no world. Entering takes a share of one over.
void edition_leave(rh_client *client);
void edition_enter(rh_client *client, const World *world);
void edition_drop_former(rh_client *client);
void edition_receive(rh_client *client, const Note *note);

// Both may set the client's world, or fail the client.
void download_begin(rh_client *client);
bool download_receive(rh_client *client, WireSpan chunk);

// Gets the parcels that have been missed since the last call, from the cache or the server.
void parcels_fetch(rh_client *client);
bool parcels_receive(rh_client *client, const Message *message);
void parcels_forget_asked(Parcels *parcels); // on a new connection
void parcels_free(Parcels *parcels);

bool mail_command(rh_client *client, const char *line, bool quiet);
void mail_resume(rh_client *client, bool same_session);
void mail_close(rh_client *client); // refuses every command that still has no reply
void mail_send(rh_client *client);
bool mail_receive(rh_client *client, uint64_t offset, WireSpan chunk);
bool mail_is_ready(const Mail *mail);
bool mail_awaits_frames(const Mail *mail); // for an event to be given out
void mail_release_events(Mail *mail, double shown_s);
void mail_notify(rh_client *client, const char *text);
void mail_free(Mail *mail);

void cab_take_seat(rh_client *client, const char *train);
void cab_foresee(rh_client *client, const Command *command, uint64_t sequence);
void cab_settle(rh_client *client, uint64_t sequence, bool ok, uint64_t tick);

void map_receive(rh_client *client, const MapPage *page);
