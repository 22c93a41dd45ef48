#include "host/import.h"

#include "host/config.h"
#include "load/load.h"
#include "load/report/output.h"

#include <getopt.h>

static const char usage[] =
    "usage: railhead-server import FILE -o WORLD.yaml [--bbox WEST,SOUTH,EAST,NORTH]\n"
    "\n"
    "Writes an OpenStreetMap file as a world file that can be edited, and runs as the map does.\n"
    "\n"
    "  -o, --output FILE  where to write it; - is standard output\n"
    "  --bbox AREA        take only this part of the map, in degrees\n";

static int refuse(const char *message) {
    fprintf(stderr, "%s\n", message);
    return EXIT_USAGE;
}

static int run(const char *source, const char *output, const LoadOptions *options) {
    Warnings warnings = {0};
    Error error;
    World *world = load_map(source, options, &warnings, &error);
    const bool ok = world != NULL && output_write(output, source, output_world_file, world, &error);
    if (ok) {
        ARRAY_EACH (char *, warning, &warnings) {
            log_warning("%s", *warning);
        }
        log_info("wrote %s: %.1f km of track, %u stations, %u signals", output,
                 world->track->length_m / 1000, world->stations.count, world->signals.count);
    }
    warnings_free(&warnings);
    world_free(world);
    return ok ? EXIT_SUCCESS : refuse(error.message);
}

int import_main(int argc, char **argv) {
    static const struct option flags[] = {
        {"output", required_argument, NULL, 'o'},
        {"bbox", required_argument, NULL, 'b'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    LoadOptions options = {.progress = load_progress_on_terminal};
    const char *output = NULL;
    Error error;
    for (int flag; (flag = getopt_long(argc, argv, "ho:", flags, NULL)) != -1;) {
        if (flag == 'h') {
            fputs(usage, stdout);
            return EXIT_SUCCESS;
        }
        if (flag == 'o') {
            output = optarg;
        } else if (flag != 'b') {
            return refuse("See `railhead-server import --help`.");
        } else if (!map_area_parse(optarg, &options.area, &error)) {
            return refuse(error.message);
        }
    }
    if (optind != argc - 1 || output == NULL) {
        return refuse(
            "import takes one FILE and -o WORLD.yaml. See `railhead-server import --help`.");
    }
    return run(argv[optind], output, &options);
}
