#include "host/check.h"

#include "host/config.h"
#include "load/report/output.h"
#include "load/report/report.h"

#include <getopt.h>

static const char usage[] =
    "usage: railhead-server check FILE [--json] [--svg FILE] [--bbox WEST,SOUTH,EAST,NORTH]\n"
    "\n"
    "Reports the size of a world file, a map or a built-in world, and its likely mistakes.\n"
    "\n"
    "  --json       print the report as one JSON object\n"
    "  --svg FILE   draw a labelled plan\n"
    "  --bbox AREA  take only this part of a map, in degrees\n"
    "\n"
    "Exits with 0 if the world loads, with or without warnings, and with 2 if it does not.\n";

typedef struct {
    const char *source;
    const char *svg;
    bool json;
    LoadOptions options;
} Request;

static int refuse(const char *message, int status) {
    fprintf(stderr, "%s\n", message);
    return status;
}

static int run(const Request *request) {
    Warnings warnings = {0};
    Error error;
    World *world = load_world(request->source, &request->options, &warnings, &error);
    int status = world != NULL ? EXIT_SUCCESS : refuse(error.message, EXIT_USAGE);
    if (world != NULL) {
        report_find_mistakes(world, &warnings);
        (request->json ? report_print_json : report_print)(world, &warnings, stdout);
        if (request->svg != NULL &&
            !output_write(request->svg, request->source, output_svg, world, &error)) {
            status = refuse(error.message, EXIT_USAGE);
        } else if (fflush(stdout) != 0) {
            status = refuse("cannot write the report", EXIT_FAILURE);
        }
    }
    warnings_free(&warnings);
    world_free(world);
    return status;
}

int check_main(int argc, char **argv) {
    static const struct option flags[] = {
        {"json", no_argument, NULL, 'j'},
        {"svg", required_argument, NULL, 's'},
        {"bbox", required_argument, NULL, 'b'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    Request request = {.options = {.progress = load_progress_on_terminal}};
    Error error;
    for (int flag; (flag = getopt_long(argc, argv, "h", flags, NULL)) != -1;) {
        switch (flag) {
        case 'j':
            request.json = true;
            break;
        case 's':
            request.svg = optarg;
            break;
        case 'b':
            if (!map_area_parse(optarg, &request.options.area, &error)) {
                return refuse(error.message, EXIT_USAGE);
            }
            break;
        case 'h':
            fputs(usage, stdout);
            return EXIT_SUCCESS;
        default:
            return refuse("See `railhead-server check --help`.", EXIT_USAGE);
        }
    }
    if (optind != argc - 1) {
        return refuse("check takes one FILE. See `railhead-server check --help`.", EXIT_USAGE);
    }
    request.source = argv[optind];
    return run(&request);
}
