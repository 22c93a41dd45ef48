#include "host/export.h"

#include "host/exit_status.h"
#include "host/import.h"
#include "host/saves.h"
#include "load/report/output.h"
#include "store/playback.h"

int export_run(const Config *config) {
    Error error;
    Database *save = import_check_output(config, &error) ? saves_read(config, &error) : NULL;
    World *world = save != NULL ? playback_last_world(save, &error) : NULL;
    database_close(save);
    const bool done =
        world != NULL && output_write(config->output, config->world != NULL ? config->world : "",
                                      output_world_file, world, &error);
    if (done) {
        log_info("wrote %s: %.1f km of track", config->output, world->track->length_m / 1000);
    }
    world_free(world);
    return done ? EXIT_SUCCESS : exit_with(exit_status_of(&error), &error);
}
