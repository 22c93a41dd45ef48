// One server tick, given the time and a transport: take in datagrams, apply commands, step the
// world, send what each client should see. A Core owns its sessions, and borrows the simulation and
// the transport.
#pragma once

#include "net/net.h"
#include "sim/sim.h"

typedef struct Core Core;

// Borrowed for the life of the Core.
typedef struct {
    const char *server_name;
    const char *motd; // or NULL
    uint32_t max_players;
    uint32_t max_per_address; // loopback is exempt
    Role default_role;
    const char *password;       // to join, or NULL
    const char *admin_password; // or NULL
    const char *data_folder; // exists; holds the server's key and its players. NULL keeps nothing
    const char *allow_file;  // the public keys that may join, one a line; NULL lets anyone
} CoreConfig;

Core *core_create(const CoreConfig *config, Sim *sim, Transport *transport, Error *error);

// Tells every client that the server is closing.
void core_free(Core *core);

// `now_s` is any steady clock. Returns the events of the step, which last until the next tick.
const Events *core_tick(Core *core, double now_s);

// The name, world, players and trains, as `status` gives them. The caller owns it.
json_t *core_status_json(const Core *core);
