#include "host/tools/check.h"

#include "load/gtfs/gtfs.h"
#include "load/output/output.h"
#include "load/report/mistakes.h"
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

static void print(const Config *config, const Report *report) {
    (config->json ? report_print_json : report_print)(report, stdout);
}

static bool check_feeds(const Config *config, Warnings *warnings, Error *error) {
    if (config->svg != NULL || config->lines) {
        return FAIL(error, "usage", "--svg and --lines need a map: check MAP --gtfs %s",
                    config->file);
    }
    LoadOptions options = config->load;
    DayTally tally;
    if (!paths_add(&options.feeds, config->file, error) ||
        !tally_feeds(&options, &tally, warnings, error)) {
        return false;
    }
    print(config, &(Report){.tally = &tally, .warnings = warnings});
    return true;
}

static bool check_world(const Config *config, Warnings *warnings, Error *error) {
    DayTally tally = {0};
    LoadOptions options = config->load;
    options.tally = &tally;
    options.traffic = config->lines ? TRAFFIC_AUTO : 0;
    World *world = load_source(config->file, &options, warnings, error);
    if (world == NULL) {
        tally_free(&tally);
        return false;
    }
    options.traffic = 0;
    load_finish(world, &options, warnings);
    report_find_mistakes(world, warnings);
    find_runaways(world, warnings);
    const Timetable *lines = world->timetable != NULL ? world->timetable : &(Timetable){0};
    print(config,
          &(Report){world, tally.has_map ? &tally : NULL, config->lines ? lines : NULL, warnings});
    const bool ok =
        config->svg == NULL || output_write(config->svg, config->file, output_svg, world, error);
    tally_free(&tally);
    world_free(world);
    return ok;
}

int check_run(const Config *config) {
    Warnings warnings = {0};
    Error error;
    const bool done =
        (feed_is_at(config->file) ? check_feeds : check_world)(config, &warnings, &error);
    warnings_free(&warnings);
    if (!done) {
        return exit_with(EXIT_USAGE, &error);
    }
    return fflush(stdout) == 0
               ? EXIT_SUCCESS
               : exit_with(EXIT_FAILURE, &(Error){"cannot_write", "cannot write the report"});
}
