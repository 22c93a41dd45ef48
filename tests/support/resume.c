#include "support/resume.h"

#include "store/history/recovery.h"
#include "support/game.h"

#define FAST_MPS (50 / KMH_PER_MPS)

static uint32_t count_of(const json_t *summary, const char *key) {
    return (uint32_t)json_integer_value(json_object_get(summary, key));
}

Resumption resume_and_run(const char *path, double seconds) {
    Error error;
    Recovery recovery;
    Database *save = save_open(&real_disk, path, &error);
    REQUIRE(save != NULL, error.message);
    database_upgrade_in_memory(save);
    REQUIRE(recover(save, &recovery, &error), error.message);
    database_close(save);
    sim_feed(recovery.sim, &(SimInput){.kind = SIM_INPUT_RESTART});
    Game game = {.world = recovery.world, .sim = recovery.sim, .referee = referee_create()};
    const Fleet *fleet = sim_fleet(game.sim);
    Resumption run = {.from_s = sim_time_s(game.sim), .trains = fleet->train_count};
    FLEET_EACH (const Train, train, fleet) {
        run.fast_trains += fabs(train_speed_mps(fleet, train)) > FAST_MPS;
    }
    game_run(&game, seconds);
    json_t *summary = sim_summary_json(game.sim);
    run.accidents = count_of(summary, "collisions") + count_of(summary, "derailments") +
                    count_of(summary, "coupler_breaks") +
                    count_of(summary, "signals_passed_at_danger");
    run.deadlocks = game.counts[EVENT_DEADLOCK];
    run.lost_vehicles = fleet->last_vehicle.n - fleet->vehicles.count;
    json_decref(summary);
    game_free(&game);
    return run;
}
