// The load, memory and ticks of one real map, as one line of JSON for maps.py.
//
//     bench.ticks FILE TRAINS SECONDS
#include "load/load.h"
#include "sim/sim.h"
#include "support/bench.h"

#include <stdio.h>
#include <sys/resource.h>

#define LONG_TICK_S 0.004
#define BATCH_TICKS 600

typedef struct {
    double total_s;
    double worst_s;
    uint32_t long_count;
} Ticks;

// The processor's clock takes too long to read at every tick, and the steady one also counts the
// time of other programs. So that is read only at a long tick, and bounds it.
static void time_batch(Sim *sim, Ticks *ticks) {
    const double start_s = cpu_now_s();
    double lost_s = wall_now_s() - start_s;
    for (uint32_t i = 0; i < BATCH_TICKS; i++) {
        const double before_s = wall_now_s();
        sim_step(sim);
        const double after_s = wall_now_s();
        double tick_s = after_s - before_s;
        if (tick_s > LONG_TICK_S / 8) {
            const double lost_now_s = after_s - cpu_now_s();
            tick_s -= lost_now_s - lost_s;
            lost_s = lost_now_s;
        }
        ticks->worst_s = fmax(ticks->worst_s, tick_s);
        ticks->long_count += tick_s > LONG_TICK_S;
    }
    ticks->total_s += cpu_now_s() - start_s;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: bench.ticks FILE TRAINS SECONDS\n", stderr);
        return 2;
    }
    Error error;
    const LoadOptions options = {.traffic = (int32_t)whole_number(argv[2]), .seed = 1};
    World *world = load_world(argv[1], &options, NULL, &error);
    REQUIRE(world != NULL, error.message);
    Sim *sim = sim_create(world, &error);
    REQUIRE(sim != NULL, error.message);
    const double load_s = cpu_now_s();

    const uint32_t batches = whole_number(argv[3]) * TICK_HZ / BATCH_TICKS;
    Ticks ticks = {0};
    for (uint32_t i = 0; i < batches; i++) {
        time_batch(sim, &ticks);
    }
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    printf("{\"trains\": %u, \"load_s\": %.3f, \"peak_mb\": %.0f, \"mean_tick_us\": %.1f, "
           "\"worst_tick_ms\": %.2f, \"ticks_over_4_ms\": %u}\n",
           world->trains.count, load_s, (double)used.ru_maxrss * 1024 / 1e6,
           1e6 * ticks.total_s / fmax(batches * BATCH_TICKS, 1), 1e3 * ticks.worst_s,
           ticks.long_count);
    sim_free(sim);
    world_free(world);
    return 0;
}
