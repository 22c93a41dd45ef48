#include "host/tools/import.h"

#include "load/output/output.h"

#include <sys/stat.h>

bool import_check_output(const Config *config, Error *error) {
    if (config->output == NULL) {
        return FAIL(error, "usage", "say where to write it: -o WORLD.yaml");
    }
    struct stat facts;
    return config->force || strcmp(config->output, "-") == 0 || stat(config->output, &facts) != 0 ||
           !S_ISREG(facts.st_mode) || facts.st_size == 0 ||
           FAIL(error, "usage",
                "%s is there already, and may have been edited; --force replaces it",
                config->output);
}

int import_run(const Config *config) {
    Error error;
    if (!import_check_output(config, &error)) {
        return exit_with(EXIT_USAGE, &error);
    }
    Warnings warnings = {0};
    World *world = load_map(config->file, &config->load, &warnings, &error);
    const bool done = world != NULL &&
                      output_write(config->output, config->file, output_world_file, world, &error);
    if (done) {
        ARRAY_EACH (char *, warning, &warnings) {
            log_warning("%s", *warning);
        }
        log_info("wrote %s: %.1f km of track, with the map's own %u stations and %u signals",
                 config->output, world->track->length_m / 1000, world->stations.count,
                 world->signals.count);
    }
    warnings_free(&warnings);
    world_free(world);
    return done ? EXIT_SUCCESS : exit_with(EXIT_USAGE, &error);
}
