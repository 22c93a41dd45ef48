#include "host/tools/export.h"

#include "edit/muster.h"
#include "host/process/exit_status.h"
#include "host/tools/import.h"
#include "host/world/saves.h"
#include "load/output/output.h"
#include "store/history/recovery.h"

// In one transaction, since a server may be running on it. The caller owns the result.
static World *read_present(Database *save, Error *error) {
    Recovery recovery;
    database_run(save, "BEGIN", NULL);
    const bool is_read = recover(save, &recovery, error);
    database_commit(save, &(Error){0});
    const uint32_t left_out = is_read ? muster_trains(recovery.world, recovery.sim) : 0;
    if (left_out > 0) {
        log_warning("trains that a world file could not place, and are left out: %u", left_out);
    }
    sim_free(recovery.sim);
    return recovery.world;
}

int export_run(const Config *config) {
    Error error;
    Database *save = import_check_output(config, &error) ? saves_read(config, &error) : NULL;
    World *world = save != NULL ? read_present(save, &error) : NULL;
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
