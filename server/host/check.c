#include "host/check.h"

#include "load/report/mistakes.h"
#include "load/report/output.h"
#include "load/report/report.h"
#include "sim/sim.h"

// Only the railway knows what track a train would be given, and what its brakes need.
static void find_runaways(const World *world, Warnings *warnings) {
    bool any_moves = false;
    ARRAY_EACH (const TrainPlan, plan, &world->trains) {
        any_moves |= plan->speed_mps != 0;
    }
    Sim *sim = any_moves ? sim_create(world, &(Error){0}) : NULL;
    if (sim == NULL) {
        return;
    }
    Mistakes mistakes = {warnings, "trains that start too fast", 0};
    FLEET_EACH (const Train, train, sim_fleet(sim)) {
        const Ahead ahead = railway_ahead(sim_railway(sim), train->id);
        if (!railway_can_stop(sim_railway(sim), train->id)) {
            MISTAKE(&mistakes,
                    "train %s starts at %.0f km/h, too fast to stop in the %.0f m that are clear "
                    "ahead of it",
                    train->name, fabs(train_speed_mps(sim_fleet(sim), train)) * KMH_PER_MPS,
                    ahead.authority_m);
        }
    }
    mistakes_close(&mistakes);
    sim_free(sim);
}

int check_run(const Config *config) {
    LoadOptions options = config->load;
    options.traffic = 0;
    Warnings warnings = {0};
    Error error;
    World *world = load_world(config->file, &options, &warnings, &error);
    if (world != NULL) {
        report_find_mistakes(world, &warnings);
        find_runaways(world, &warnings);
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
