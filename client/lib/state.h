// The inside of a client.
#pragma once

#include "lib/connection.h"
#include "lib/frame/self.h"
#include "lib/inbox.h"
#include "lib/locked_track.h"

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
} Outbox;

typedef struct {
    Bytes partial; // the start of a note that has not all come
    uint64_t received;
} NoteStream;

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
    Composer *composer;
} Former;

struct rh_client {
    Clock clock;
    const ClientStorage *storage;
    double now_s;
    char name[NAME_SIZE];
    Welcome welcome;
    Connection connection;
    Download download;
    Parcels parcels;
    Outbox outbox;
    NoteStream notes;
    Inbox inbox;

    const World *world; // NULL until it has come
    Composer *composer;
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

static inline double clock_read_s(const rh_client *client) {
    return client->clock.read(client->clock.context);
}

static inline double server_time_s(const rh_client *client) {
    return (double)client->server_tick * TICK_S;
}

static inline void client_notify(rh_client *client, const char *text) {
    inbox_notify(&client->inbox, server_time_s(client), text);
}
