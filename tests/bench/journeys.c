// A real timetable with its passengers and without, side by side, a minute of each in turn. Prints
// the processor time and the punctuality of both, and exits with 1 if passengers cost too much of
// either.
//
//     bench.journeys MAP FEED DATE [HOURS [FROM_HOUR]]
#include "load/load.h"
#include "sim/state/state.h"
#include "sim/travel/counts.h"
#include "support/bench.h"

#include <inttypes.h>

#define ON_TIME_S 180.0
#define COST_MOST 1.3
#define PUNCTUALITY_LOSS_MOST 0.01

typedef struct {
    Sim *sim;
    double processor_s;
    uint64_t departures;
    uint64_t on_time;
    double late_s; // of all departures
} Trial;

static Trial trial_begin(World *world, uint32_t start_s, bool has_passengers) {
    Error error;
    world->life = (Life){.passengers = has_passengers};
    const Trial trial = {.sim = sim_create(world, &error)};
    REQUIRE(trial.sim != NULL, error.message);
    sim_set_clock(trial.sim, start_s);
    return trial;
}

// An event does not say its day, which is the one that fits best.
static void count_departure(Trial *trial, const Event *event) {
    const Timetable *timetable = trial->sim->world->timetable;
    const Working working = {{event->trip}, trips_today(trial->sim->trips, 0)};
    const double late_s = remainder(sim_time_s(trial->sim) -
                                        working_call_s(timetable, working, event->call).departure_s,
                                    DAY_S);
    trial->departures++;
    trial->on_time += late_s <= ON_TIME_S;
    trial->late_s += late_s;
}

static void run_minute(Trial *trial) {
    const double start_s = cpu_now_s();
    for (uint32_t i = 0; i < 60 * TICK_HZ; i++) {
        const Events *events = sim_step(trial->sim);
        ARRAY_EACH (const Event, event, events) {
            if (event->kind == EVENT_DEPART && event->trip != 0) {
                count_departure(trial, event);
            }
        }
    }
    trial->processor_s += cpu_now_s() - start_s;
}

static void trial_end(const Trial *trial) {
    sim_check(trial->sim);
    const Census census = travel_census(trial->sim);
    printf("| %" PRIu64 " | %" PRIu64 " | %" PRIu64 " | %" PRIu64 " | %" PRIu64
           " | %.1f%% | %.1f | %.1f |\n",
           census.appeared, census.delivered, census.gave_up, census.changes, trial->departures,
           100.0 * (double)trial->on_time / (double)trial->departures,
           trial->late_s / (double)trial->departures, trial->processor_s);
    sim_free(trial->sim);
}

int main(int argc, char **argv) {
    LoadOptions options = {.feeds = {{argc > 2 ? argv[2] : ""}, 1}};
    if (argc < 4 || !date_parse(argv[3], &options.date)) {
        fputs("usage: bench.journeys MAP FEED DATE [HOURS [FROM_HOUR]]\n", stderr);
        return 2;
    }
    Error error;
    World *world = load_world(argv[1], &options, NULL, &error);
    REQUIRE(world != NULL, error.message);
    const uint32_t start_s = HOUR_S * (argc > 5 ? whole_number(argv[5]) : 3);
    Trial without = trial_begin(world, start_s, false);
    Trial with = trial_begin(world, start_s, true);
    for (uint32_t minutes = 60 * (argc > 4 ? whole_number(argv[4]) : 24); minutes > 0; minutes--) {
        run_minute(&without);
        run_minute(&with);
    }
    puts("| Appeared | Delivered | Gave up | Changes | Departures | Within 3 min | Mean delay, s "
         "| Processor, s |");
    trial_end(&without);
    trial_end(&with);
    const double cost = with.processor_s / without.processor_s;
    printf("passengers cost %.2f times\n", cost);
    world_free(world);
    const bool is_punctual =
        (double)with.on_time >= (1 - PUNCTUALITY_LOSS_MOST) * (double)without.on_time;
    return cost <= COST_MOST && is_punctual ? 0 : 1;
}
