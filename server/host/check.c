#include "host/check.h"

#include "load/report/output.h"
#include "load/report/report.h"

int check_run(const Config *config) {
    LoadOptions options = config->load;
    options.traffic = 0;
    Warnings warnings = {0};
    Error error;
    World *world = load_world(config->file, &options, &warnings, &error);
    if (world != NULL) {
        report_find_mistakes(world, &warnings);
        (config->json ? report_print_json : report_print)(world, &warnings, stdout);
    }
    const bool done =
        world != NULL &&
        (config->svg == NULL || output_write(config->svg, config->file, output_svg, world, &error));
    warnings_free(&warnings);
    world_free(world);
    if (!done) {
        return exit_with(EXIT_USAGE, &error);
    }
    return fflush(stdout) == 0
               ? EXIT_SUCCESS
               : exit_with(EXIT_FAILURE, &(Error){"cannot_write", "cannot write the report"});
}
