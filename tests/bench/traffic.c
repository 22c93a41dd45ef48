// The long traffic soaks, under the referee. Each prints what it found, and exits with 1 on a
// fault.
//
//     bench.traffic world FILE TRAINS HOURS [SEED]   a row of the table in docs/railway.md
//     bench.traffic networks FIRST LAST              seeded random networks
//     bench.traffic careless FIRST LAST              the same, with services at random
//     bench.traffic lines FIRST LAST                 seeded single lines with 4 to 12 trains
#include "support/traffic.h"
#include "proto/forms.h"
#include "support/bench.h"

#define WAIT_MAX_S 1800.0
#define GAP_MAX_S 7200.0

static bool judge(Game *game, TrafficFigures figures, bool ok) {
    ok &= figures.accidents == 0 && figures.deadlocks == 0;
    if (!ok) {
        game_explain(game);
        form_print(stderr, game->last_event != NULL ? game->last_event : json_null());
    }
    game_free(game);
    return ok;
}

static bool soak_world(const char *source, uint64_t trains, uint64_t hours, uint64_t seed) {
    Error error;
    World *world =
        load_world(source, &(LoadOptions){.traffic = (int32_t)trains, .seed = seed}, NULL, &error);
    REQUIRE(world != NULL, error.message);
    Game game = game_of(world);
    game_run(&game, (double)hours * 3600);
    const TrafficFigures figures = traffic_figures(&game);
    printf("| %s | %u | %u | %u | %.1f | %.1f | %.1f |\n", world->name, figures.trains,
           figures.accidents, figures.deadlocks, figures.longest_wait_s / 60,
           figures.longest_gap_s / 60, figures.mean_kmh);
    return judge(&game, figures,
                 figures.trains >= trains && figures.longest_wait_s <= WAIT_MAX_S &&
                     figures.longest_gap_s <= GAP_MAX_S);
}

typedef struct {
    uint64_t trains;
    uint64_t arrivals;
    double train_hours;
    double longest_wait_s;
} Tally;

// Every train has to arrive, and then again after an hour of traffic if its service repeats.
static bool soak_seed(World *world, uint64_t seed, Tally *tally) {
    Game game = game_of(world);
    const double since_s =
        world->trains.count > 0 && world->trains.items[0].service.repeat ? 3600 : 0;
    while (!traffic_all_arrived_since(&game, since_s) &&
           sim_time_s(game.sim) < since_s + 2 * GAP_MAX_S) {
        game_run(&game, 10);
    }
    tally->trains += world->trains.count;
    tally->arrivals += game.counts[EVENT_ARRIVE];
    tally->train_hours += world->trains.count * sim_time_s(game.sim) / 3600;
    tally->longest_wait_s = fmax(tally->longest_wait_s, traffic_figures(&game).longest_wait_s);
    const bool ok = judge(&game, traffic_figures(&game), traffic_all_arrived_since(&game, since_s));
    if (!ok) {
        printf("seed %.0f failed\n", (double)seed);
    }
    return ok;
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (argc >= 5 && strcmp(argv[1], "world") == 0) {
        return soak_world(argv[2], whole_number(argv[3]), whole_number(argv[4]),
                          argc > 5 ? whole_number(argv[5]) : 1)
                   ? 0
                   : 1;
    }
    if (argc != 4) {
        fputs("usage: bench.traffic world FILE TRAINS HOURS [SEED] | networks|careless|lines "
              "FIRST LAST\n",
              stderr);
        return 2;
    }
    uint64_t failures = 0;
    Tally tally = {0};
    for (uint64_t seed = whole_number(argv[2]); seed <= whole_number(argv[3]); seed++) {
        World *world = strcmp(argv[1], "lines") == 0
                           ? traffic_single_line(seed, 4 + (uint32_t)(seed % 9), seed % 4 < 2)
                       : strcmp(argv[1], "careless") == 0 ? traffic_careless_world(seed)
                                                          : traffic_random_world(seed);
        failures += !soak_seed(world, seed, &tally);
    }
    printf("%s %s to %s: %.0f trains, %.0f failures, %.1f arrivals a train and hour, longest wait "
           "%.1f min\n",
           argv[1], argv[2], argv[3], (double)tally.trains, (double)failures,
           (double)tally.arrivals / tally.train_hours, tally.longest_wait_s / 60);
    return failures == 0 ? 0 : 1;
}
