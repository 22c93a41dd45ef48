#include "cli/cli.h"

#include "proto/command.h"
#include "system/environment.h"

#include <getopt.h>
#include <stdio.h>

#define SWARM_CLIENTS_MAX 4095 // what one server can hold

static const char usage[] =
    "usage: railhead-cli [--server SERVER] [--name NAME] [--identity FILE] [--json] [--wait]\n"
    "                    COMMAND\n"
    "\n"
    "  status        the server's name, world, players and trains, without joining it\n"
    "  watch [--follow TRAIN | --at X,Y] [--hz N] [--seconds S]\n"
    "                print frames, by default 10 a second at the busiest station until Ctrl-C\n"
    "  run [--events] FILE\n"
    "                run a script; '-' reads commands from standard input as they come\n"
    "  console       type commands, with history and completion; 'help' lists them\n"
    "  swarm --clients N --seconds S\n"
    "                load a server with clients spread over its trains\n"
    "\n"
    "  --server SERVER       HOST[:PORT] or ws://HOST[:PORT]; by default this machine, port 27600\n"
    "  --name NAME           by default your login name\n"
    "  --identity FILE       your key; by default it is kept in the XDG config folder\n"
    "  --json                one JSON object a line in place of text\n"
    "  --wait                for watch, run and console: wait for the server to start or come "
    "back\n"
    "  --help, --version\n"
    "\n"
    "RAILHEAD_SERVER (or else RAILHEAD_PORT) and RAILHEAD_IDENTITY change those defaults.\n"
    "Passwords come from RAILHEAD_PASSWORD and RAILHEAD_ADMIN_PASSWORD, or from the files that\n"
    "RAILHEAD_PASSWORD_FILE and RAILHEAD_ADMIN_PASSWORD_FILE name.\n"
    "Exit status: 0 success, 1 a failure or a refused command, 2 bad usage or a bad file.\n";

// Bits, so that a set of flags is one number. All lie above the characters that getopt returns.
typedef enum {
    FLAG_SERVER = 1 << 8,
    FLAG_NAME = 1 << 9,
    FLAG_IDENTITY = 1 << 10,
    FLAG_JSON = 1 << 11,
    FLAG_EVENTS = 1 << 12,
    FLAG_FOLLOW = 1 << 13,
    FLAG_AT = 1 << 14,
    FLAG_HZ = 1 << 15,
    FLAG_SECONDS = 1 << 16,
    FLAG_CLIENTS = 1 << 17,
    FLAG_HELP = 1 << 18,
    FLAG_VERSION = 1 << 19,
    FLAG_WAIT = 1 << 20,
    FLAGS_COMMON = FLAG_SERVER | FLAG_NAME | FLAG_IDENTITY | FLAG_JSON,
} Flag;

static const struct option flags[] = {
    {"server", required_argument, NULL, FLAG_SERVER},
    {"name", required_argument, NULL, FLAG_NAME},
    {"identity", required_argument, NULL, FLAG_IDENTITY},
    {"json", no_argument, NULL, FLAG_JSON},
    {"wait", no_argument, NULL, FLAG_WAIT},
    {"events", no_argument, NULL, FLAG_EVENTS},
    {"follow", required_argument, NULL, FLAG_FOLLOW},
    {"at", required_argument, NULL, FLAG_AT},
    {"hz", required_argument, NULL, FLAG_HZ},
    {"seconds", required_argument, NULL, FLAG_SECONDS},
    {"clients", required_argument, NULL, FLAG_CLIENTS},
    {"help", no_argument, NULL, FLAG_HELP},
    {"version", no_argument, NULL, FLAG_VERSION},
    {0},
};

typedef struct {
    const char *name;
    CliSubcommand *run;
    int allowed; // beside the common flags
    int required;
    bool takes_file;
} Subcommand;

static const Subcommand subcommands[] = {
    {"status", cli_status, 0, 0, false},
    {"watch", cli_watch, FLAG_FOLLOW | FLAG_AT | FLAG_HZ | FLAG_SECONDS | FLAG_WAIT, 0, false},
    {"run", cli_run, FLAG_EVENTS | FLAG_WAIT, 0, true},
    {"console", cli_console, FLAG_EVENTS | FLAG_WAIT, 0, false},
    {"swarm", cli_swarm, FLAG_CLIENTS | FLAG_SECONDS, FLAG_CLIENTS | FLAG_SECONDS, false},
};

static CliExit print_help(__attribute__((unused)) const CliOptions *options) {
    fputs(usage, stdout);
    return CLI_SUCCESS;
}

static CliExit print_version(__attribute__((unused)) const CliOptions *options) {
    puts("railhead-cli " RAILHEAD_VERSION);
    return CLI_SUCCESS;
}

static const char *first_flag_name(int set) {
    const struct option *flag = flags;
    while ((flag->val & set) == 0) {
        flag++;
    }
    return flag->name;
}

static bool parse_place(const char *text, Vec2 *place) {
    const char *comma = strchr(text, ',');
    if (comma == NULL) {
        return false;
    }
    char *east = text_format("%.*s", (int)(comma - text), text);
    const bool valid = text_to_real(east, &place->x) &&
                       text_to_real(comma + 1 + strspn(comma + 1, " "), &place->y);
    free(east);
    return valid;
}

static bool take_flag(Flag flag, const char *value, CliOptions *options, Error *error) {
    uint64_t count = 0;
    switch (flag) {
    case FLAG_SERVER:
        options->client.server = value;
        return true;
    case FLAG_NAME:
        options->client.name = value;
        return true;
    case FLAG_IDENTITY:
        options->client.identity_file = value;
        return true;
    case FLAG_FOLLOW:
        options->follow = value;
        return true;
    case FLAG_AT:
        return parse_place(value, &options->place) ||
               FAIL(error, "bad_usage", "--at takes X,Y in metres, not '%s'", value);
    case FLAG_HZ:
        return (text_to_real(value, &options->rate_hz) && options->rate_hz > 0 &&
                options->rate_hz <= 1000) ||
               FAIL(error, "bad_usage", "--hz takes a number above 0, up to 1000, not '%s'", value);
    case FLAG_SECONDS:
        return (text_to_real(value, &options->duration_s) && options->duration_s >= 0) ||
               FAIL(error, "bad_usage", "--seconds takes a number from 0 up, not '%s'", value);
    case FLAG_CLIENTS:
        if (!text_to_integer(value, &count) || count < 1 || count > SWARM_CLIENTS_MAX) {
            return FAIL(error, "bad_usage", "--clients takes a whole number from 1 to %d, not '%s'",
                        SWARM_CLIENTS_MAX, value);
        }
        options->clients = (uint32_t)count;
        return true;
    default:
        return true;
    }
}

static const Subcommand *find_subcommand(const char *name, Error *error) {
    const char *names[COUNT_OF(subcommands)];
    for (uint32_t i = 0; i < COUNT_OF(subcommands); i++) {
        names[i] = subcommands[i].name;
        if (strcmp(names[i], name) == 0) {
            return &subcommands[i];
        }
    }
    const char *meant = text_suggest(name, names, COUNT_OF(names));
    CommandKind kind = COMMAND_NONE;
    if (command_find(name, &kind, error)) {
        error_set(error, "bad_usage",
                  "'%s' is for the console or a script, as in: echo %s | "
                  "railhead-cli run -",
                  name, name);
    } else if (strpbrk(name, ".:") != NULL || strcmp(name, "localhost") == 0) {
        error_set(error, "bad_usage", "there is no command '%s'; a server goes after --server",
                  name);
    } else if (meant != NULL) {
        error_set(error, "bad_usage", "there is no command '%s'; did you mean '%s'?", name, meant);
    } else {
        error_set(error, "bad_usage", "there is no command '%s'", name);
    }
    return NULL;
}

static bool take_subcommand(char **words, int count, int given, CliOptions *options, Error *error) {
    if (count == 0) {
        return FAIL(error, "bad_usage", "name a command: status, watch, run, console or swarm");
    }
    if (strcmp(words[0], "help") == 0) {
        options->subcommand = print_help;
        return true;
    }
    const Subcommand *subcommand = find_subcommand(words[0], error);
    if (subcommand == NULL) {
        return false;
    }
    const int stray = given & ~(subcommand->allowed | FLAGS_COMMON);
    const int missing = subcommand->required & ~given;
    const int expected = 1 + subcommand->takes_file;
    if (stray != 0) {
        return FAIL(error, "bad_usage", "%s does not take --%s", words[0], first_flag_name(stray));
    }
    if (missing != 0) {
        return FAIL(error, "bad_usage", "%s needs --%s", words[0], first_flag_name(missing));
    }
    if ((given & FLAG_FOLLOW) && (given & FLAG_AT)) {
        return FAIL(error, "bad_usage", "give --follow or --at, not both");
    }
    if (count < expected) {
        return FAIL(error, "bad_usage", "%s needs a script file, or '-' for a pipe", words[0]);
    }
    if (count > expected) {
        return FAIL(error, "bad_usage", "%s does not take '%s'", words[0], words[expected]);
    }
    options->subcommand = subcommand->run;
    options->script = subcommand->takes_file ? words[1] : NULL;
    options->client.wait_for_server = given & FLAG_WAIT;
    options->json = given & FLAG_JSON;
    options->events = (given & FLAG_EVENTS) || subcommand->run == cli_console;
    options->has_place = given & FLAG_AT;
    return true;
}

// Beside a server that is set up by variables, as in its container, the same ones lead to it.
static void read_environment(CliOptions *options) {
    const char *bind = environment_value("RAILHEAD_BIND");
    const char *port = environment_value("RAILHEAD_PORT");
    options->client.server = environment_value("RAILHEAD_SERVER");
    if (options->client.server == NULL && (bind != NULL || port != NULL)) {
        snprintf(options->own_server, sizeof options->own_server, "%s%s%s",
                 bind != NULL && strcmp(bind, "0.0.0.0") != 0 ? bind : "127.0.0.1",
                 port != NULL ? ":" : "", port != NULL ? port : "");
        options->client.server = options->own_server;
    }
}

bool cli_options_parse(int argc, char **argv, CliOptions *options, Error *error) {
    *options = (CliOptions){.rate_hz = 10, .duration_s = INFINITY};
    read_environment(options);
    int given = 0;
    for (int flag; (flag = getopt_long(argc, argv, ":h", flags, NULL)) != -1; given |= flag) {
        if (flag == 'h' || flag == FLAG_HELP || flag == FLAG_VERSION) {
            options->subcommand = flag == FLAG_VERSION ? print_version : print_help;
            return true;
        }
        if (flag == ':') {
            return FAIL(error, "bad_usage", "%s needs a value", argv[optind - 1]);
        }
        if (flag == '?') {
            return optopt > 0 && optopt < FLAG_SERVER
                       ? FAIL(error, "bad_usage", "there is no flag -%c", optopt)
                       : FAIL(error, "bad_usage", "there is no flag %s", argv[optind - 1]);
        }
        if (!take_flag((Flag)flag, optarg, options, error)) {
            return false;
        }
    }
    return take_subcommand(argv + optind, argc - optind, given, options, error);
}
