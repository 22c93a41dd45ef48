// The settings of every subcommand, from flags and the environment. One table gives each its
// flag, its variable, its range and its help.
#pragma once

#include "core/core.h"
#include "host/process/exit_status.h"
#include "load/load.h"

#include <stdio.h>

typedef enum {
    MODE_SERVE = 1,
    MODE_SIMULATE = 2,
    MODE_REPLAY = 4,
    MODE_BACKUP = 8,
    MODE_RESTORE = 16,
    MODE_RESET = 32,
    MODE_CHECK = 64,
    MODE_IMPORT = 128,
    MODE_EXPORT = 256,
} Mode;

typedef enum {
    LOG_FORMAT_TEXT,
    LOG_FORMAT_JSON,
} LogFormat;

typedef enum {
    FAR_TRAINS_FULL,
    FAR_TRAINS_SIMPLIFIED,
} FarTrains;

// Text points into the arguments or the environment, and is NULL when it is not given.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, grouped by meaning
typedef struct {
    const char *world;
    LoadOptions load;
    int32_t start_s; // the time of day at which a timetable begins
    uint32_t threads;
    bool portable;
    FarTrains far_trains;
    const char *trace;
    double trace_hz;
    const char *events;

    const char *bind;
    uint32_t port;
    const char *web;
    const char *trusted_proxy;
    const char *data;
    bool no_save;
    double autosave_s;
    CoreConfig core;
    const char *http;
    LogFormat log_format;
    const char *audit_log;

    const char *script;
    double seconds;

    bool verify;
    const char *file; // to check, import, back up to or restore
    bool json;
    bool lines;
    const char *svg;
    const char *output;
    bool force;

    bool help;
    bool version;
} Config;

// `arguments` are those after the subcommand.
bool config_read(Config *config, Mode mode, int count, char **arguments, Error *error);

// For a subcommand that reads the environment: refuses a variable that is nearly a setting's.
bool config_check_variables(Error *error);

void config_print_flags(FILE *stream, Mode mode);
