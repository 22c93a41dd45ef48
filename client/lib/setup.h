// All that a client takes from the world outside, so that tests can supply their own.
#pragma once

#include "lib/storage.h"
#include "net/transport.h"

// Any steady clock, in seconds.
typedef struct {
    double (*read)(const void *context);
    const void *context;
} Clock;

// The client copies the texts.
typedef struct {
    Transport *transport; // to the server; the client takes it over
    Clock clock;
    const char *server; // as the user gave it, with its port
    Identity identity;
    const char *name;
    bool any_name; // the user did not choose it, so one like it will do
    bool waits_for_server;
    const char *password; // these may be NULL
    const char *admin_password;
    const ClientStorage *storage; // needed if it has either of these places
    const char *known_servers_file;
    const char *cache_folder;
} ClientSetup;
