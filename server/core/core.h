// One server tick, given the time, a transport and a store: take in datagrams, apply commands,
// step the world, send what each client should see. A Core owns its sessions, and borrows the
// simulation, the transport and the store.
#pragma once

#include "net/transport.h"
#include "store/store.h"

typedef struct Core Core;
typedef struct WorldFiles WorldFiles;

// Borrowed for the life of the Core.
typedef struct {
    const char *server_name;
    const char *motd; // or NULL
    uint32_t max_players;
    uint32_t max_per_address; // loopback is exempt
    Role default_role;
    const char *password;       // to join, or NULL
    const char *admin_password; // or NULL
    const char *data_folder;    // exists; holds the server's keys. NULL makes new ones
    const char *allow_file;     // the public keys that may join, one a line; NULL lets anyone
    bool pause_when_empty;
    const WorldFiles *files; // for `reload`, or NULL
    bool threaded;           // editions may be made on a thread
    double epoch_s;          // the time since 1970 at which the steady clock read 0
    Store *store;            // that the simulation came from; NULL saves nothing
    Standings standings;     // what is remembered of players; read only by core_create
} CoreConfig;

Core *core_create(const CoreConfig *config, Sim *sim, Transport *transport, Error *error);

// After the last tick: saves the world, and sends the replies that waited for that.
bool core_finish(Core *core, Error *error);

// Tells every client that the server is closing.
void core_free(Core *core);

// `now_s` is any steady clock. Returns the events of the step, which last until the next tick.
// There is no step while the world is paused, and after a rollback the step is from an earlier
// tick.
const Events *core_tick(Core *core, double now_s);

// Whether an admin has said `stop`, and every reply has had time to arrive.
bool core_is_done(const Core *core);

// The only way to change the simulation but by a command, since the journal must know.
void core_feed(const Core *core, const SimInput *input);

// The server's own terminal, which is an admin. A line is carried out in a later tick. Each has one
// reply, as JSON text that the caller frees; NULL while there is none to take.
void core_console_send(Core *core, const char *line);
char *core_console_take(Core *core);

// Sends a notice to every player.
void core_announce(Core *core, const char *text);

// Each player is sent only one snapshot in `stride`, to spare a server that cannot keep up.
void core_thin_snapshots(Core *core, uint32_t stride);

typedef struct {
    uint32_t players;
    bool paused;
    bool saving;          // the rest is zero unless it is
    double save_age_s;    // since the newest durable checkpoint was taken
    double journal_lag_s; // how much a crash would lose
    bool save_failing;
    uint64_t save_failures;
    uint64_t save_bytes;
} CoreFigures;

CoreFigures core_figures(const Core *core);

// The name, world, players and trains, as `status` gives them. The caller owns it.
json_t *core_status_json(const Core *core);
