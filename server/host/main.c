#include "host/serve/serve.h"
#include "host/tools/check.h"
#include "host/tools/export.h"
#include "host/tools/import.h"
#include "host/tools/replay.h"
#include "host/tools/simulate.h"
#include "host/tools/upkeep.h"

#include <signal.h>
#include <unistd.h>

typedef struct {
    const char *name;
    Mode mode;
    int (*run)(const Config *config);
    const char *help;
} Subcommand;

static const Subcommand subcommands[] = {
    {"serve", MODE_SERVE, serve_run,
     "[serve] [WORLD] [FLAG...]   host a world\n"
     "       railhead-server simulate [WORLD] [FLAG...]  run one offline, at full speed\n"
     "       railhead-server check FILE                  report on a world, a map or a feed\n"
     "       railhead-server import FILE -o WORLD.yaml   turn a map into a world file\n"
     "       railhead-server export [WORLD] -o FILE      write a save's layout as one\n"
     "       railhead-server replay [WORLD] [FLAG...]    run a save's history again\n"
     "       railhead-server backup FILE                 copy a data folder to one file\n"
     "       railhead-server restore FILE                fill an empty data folder from one\n"
     "       railhead-server reset [WORLD]               start a world over\n\n"
     "Each has its own --help. The flags of serve, with their defaults:"},
    {"simulate", MODE_SIMULATE, simulate_run,
     "simulate [WORLD] [FLAG...]\n\n"
     "Runs a world with no network and no waiting. Prints a JSON line for each command\n"
     "of the script, and then a summary."},
    {"check", MODE_CHECK, check_run,
     "check FILE [FLAG...]\n\n"
     "Reports the size of a world file, a map or a built-in world, and its likely mistakes.\n"
     "Of a GTFS feed, a zip or a folder, it reports a day's trips and the bad rows.\n"
     "Exits with 0 if it loads, with or without warnings, and with 2 if it does not."},
    {"import", MODE_IMPORT, import_run,
     "import FILE -o WORLD.yaml [FLAG...]\n\n"
     "Writes an OpenStreetMap file as a world file that can be edited, and runs as the map does."},
    {"export", MODE_EXPORT, export_run,
     "export [WORLD] -o FILE [FLAG...]\n\n"
     "Writes the present layout of a world's save, with all that was built in it, as a world\n"
     "file. Its trains stand where they were. The server may be running."},
    {"replay", MODE_REPLAY, replay_run,
     "replay [WORLD] [FLAG...]\n\n"
     "Runs the history that a world's save keeps, and compares its hashes. Prints a JSON\n"
     "line for each command of a player, and then a summary. The server may be running."},
    {"backup", MODE_BACKUP, backup_run,
     "backup FILE [FLAG...]\n\n"
     "Writes every save of a data folder, its players, its keys and its audit log to one\n"
     "file, whatever --world says. The server may be running. Keep the file secret, as it\n"
     "holds admin.key."},
    {"restore", MODE_RESTORE, restore_run,
     "restore FILE [FLAG...]\n\nFills an empty data folder with all that a backup holds. With\n"
     "--force, what the folder holds is first set aside within it."},
    {"reset", MODE_RESET, reset_run,
     "reset [WORLD] [FLAG...]\n\n"
     "Has a world start over when it is next served. Its old save is kept beside the new\n"
     "one. Players, roles and bans stay."},
};

static void print_help(const Subcommand *subcommand) {
    printf("usage: railhead-server %s\n\n", subcommand->help);
    config_print_flags(stdout, subcommand->mode);
    if (subcommand->mode == MODE_SERVE) {
        puts("\nEach flag is also a variable, such as RAILHEAD_MAX_PLAYERS. Passwords are only\n"
             "variables: RAILHEAD_PASSWORD to join, and RAILHEAD_ADMIN_PASSWORD, each also as "
             "_FILE.");
    }
}

// A process with the id 1, as in a container, is sent only the signals that it has a handler for.
static void end_on_signal(int number) {
    raise(number);
    _exit(128 + number);
}

// Until it listens, a server has nothing that it has not saved.
static void stop_on_signal(__attribute__((unused)) int number) {
    _exit(EXIT_SUCCESS);
}

static void heed_signals(Mode mode) {
    static const int numbers[] = {SIGTERM, SIGINT, SIGHUP};
    const struct sigaction action = {.sa_handler =
                                         mode == MODE_SERVE ? stop_on_signal : end_on_signal,
                                     .sa_flags = (int)(SA_RESETHAND | SA_NODEFER)};
    for (uint32_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction inherited;
        if (sigaction(numbers[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
            sigaction(numbers[i], &action, NULL);
        }
    }
}

int main(int argc, char **argv) {
    const char *first = argc > 1 ? argv[1] : "";
    const Subcommand *subcommand = &subcommands[0];
    int skipped = 1;
    for (uint32_t i = 0; i < COUNT_OF(subcommands); i++) {
        if (strcmp(first, subcommands[i].name) == 0) {
            subcommand = &subcommands[i];
            skipped = 2;
        }
    }
    heed_signals(subcommand->mode);
    Config config;
    Error error;
    if (!config_read(&config, subcommand->mode, argc - skipped, argv + skipped, &error)) {
        fprintf(stderr, "railhead-server: %s\n", error.message);
        return EXIT_USAGE;
    }
    if (config.version) {
        puts("railhead-server " RAILHEAD_VERSION);
        return EXIT_SUCCESS;
    }
    if (config.help) {
        print_help(subcommand);
        return EXIT_SUCCESS;
    }
    return subcommand->run(&config);
}
