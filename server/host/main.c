#include "host/check.h"
#include "host/import.h"
#include "host/serve.h"
#include "host/simulate.h"

static void print_help(Mode mode) {
    if (mode == MODE_SIMULATE) {
        puts("usage: railhead-server simulate [WORLD] [FLAG...]\n\n"
             "Runs a world with no network and no waiting. Prints a JSON line for each command\n"
             "of the script, and then a summary.\n");
        config_print_flags(stdout, mode);
        return;
    }
    puts("usage: railhead-server [serve] [WORLD] [FLAG...]   host a world\n"
         "       railhead-server simulate [WORLD] [FLAG...]  run one offline, at full speed\n"
         "       railhead-server check FILE                  report on a world file or a map\n"
         "       railhead-server import FILE -o WORLD.yaml   turn a map into a world file\n\n"
         "Each has its own --help. The flags of serve, with their defaults:\n");
    config_print_flags(stdout, mode);
    puts("\nEach flag is also a variable, such as RAILHEAD_MAX_PLAYERS. Passwords are only\n"
         "variables: RAILHEAD_PASSWORD to join, and RAILHEAD_ADMIN_PASSWORD, each also as _FILE.");
}

int main(int argc, char **argv) {
    const char *first = argc > 1 ? argv[1] : "";
    if (strcmp(first, "--version") == 0) {
        puts("railhead-server " RAILHEAD_VERSION);
        return EXIT_SUCCESS;
    }
    if (strcmp(first, "check") == 0) {
        return check_main(argc - 1, argv + 1);
    }
    if (strcmp(first, "import") == 0) {
        return import_main(argc - 1, argv + 1);
    }
    const Mode mode = strcmp(first, "simulate") == 0 ? MODE_SIMULATE : MODE_SERVE;
    const int skipped = mode == MODE_SIMULATE || strcmp(first, "serve") == 0 ? 2 : 1;
    Config config;
    Error error;
    if (!config_read(&config, mode, argc - skipped, argv + skipped, &error)) {
        fprintf(stderr, "railhead-server: %s\n", error.message);
        return EXIT_USAGE;
    }
    if (config.help) {
        print_help(mode);
        return EXIT_SUCCESS;
    }
    return mode == MODE_SIMULATE ? simulate_run(&config) : serve_run(&config);
}
