// railhead-cli: asks a server how it is, watches its trains, and sends it commands from a script or
// a console. The options borrow their text from the program's arguments.
#pragma once

#include "base/base.h"
#include "lib/api/railhead.h"

typedef enum {
    CLI_SUCCESS = 0,
    CLI_FAILURE = 1, // or a refused command
    CLI_BAD_USAGE = 2,
} CliExit;

typedef struct CliOptions CliOptions;

typedef CliExit CliSubcommand(const CliOptions *options);

struct CliOptions {
    CliSubcommand *subcommand;
    rh_options client;
    char own_server[NAME_SIZE]; // for client.server to point to
    bool json;
    bool events;
    const char *script;
    const char *follow; // or NULL
    bool has_place;
    Vec2 place;
    double rate_hz;
    double duration_s; // INFINITY to go on until Ctrl-C
    uint32_t clients;
};

bool cli_options_parse(int argc, char **argv, CliOptions *options, Error *error);

CliExit cli_status(const CliOptions *options);
CliExit cli_watch(const CliOptions *options);
CliExit cli_run(const CliOptions *options);
CliExit cli_console(const CliOptions *options);
CliExit cli_swarm(const CliOptions *options);
