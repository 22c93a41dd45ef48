// The cost of a whole tick, by phase, in worlds where every train runs under an AI driver.
#include "host/process/workers.h"
#include "load/load.h"
#include "sim/sim.h"
#include "support/bench.h"
#include "support/check.h"
#include "support/country.h"
#include "support/floors.h"
#include "support/worlds.h"

#include <inttypes.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define TRAINS_MOST 200000
#define SLICES 20 // a shared machine's speed varies, so ticks and floor are timed by turns
#define CPU_CLOCK_VEHICLES 20000 // in a smaller world, reading that clock costs as much as a phase

static const char usage[] =
    "usage: bench.scale                                   the whole table\n"
    "       bench.scale WORLD TRAINS [SECONDS [MODE...]]  one world\n"
    "       bench.scale write SHAPE TRAINS                its world file, to standard output\n"
    "WORLD is a SHAPE (network, rings, lines) or a map. A quarter of SECONDS runs first, untimed.\n"
    "MODE is full, two-threads, portable or simplified.\n";

typedef enum {
    MODE_FULL,
    MODE_TWO_THREADS,
    MODE_PORTABLE,
    MODE_SIMPLIFIED,
    MODE_COUNT,
} Mode;

#define EVERY_MODE ((1U << MODE_COUNT) - 1)

static const char *const mode_names[MODE_COUNT] = {"full", "two-threads", "portable", "simplified"};

typedef struct {
    const char *world;
    uint32_t trains;
    uint32_t seconds;
    uint32_t modes; // a bit for each
} Trial;

typedef struct {
    double (*now_s)(void);
    double last_s;
    double phase_s[PHASE_COUNT];
    double all_stages_s;
    double worst_tick_s;
    double cpu_s;
    double wall_s;
    double bare_s; // the mean over the slices
    double best_bare_s;
} Timing;

// `count` when it is none of them.
static uint32_t keyword_index(const char *word, const char *const *names, uint32_t count) {
    uint32_t index = 0;
    while (index < count && !text_is_keyword(word, names[index])) {
        index++;
    }
    return index;
}

static CountryShape shape_named(const char *name) {
    return (CountryShape)keyword_index(name, country_shape_names, COUNTRY_SHAPE_COUNT);
}

static void end_phase(void *context, SimPhase phase) {
    Timing *timing = context;
    const double now_s = timing->now_s();
    timing->phase_s[phase] += now_s - timing->last_s;
    timing->all_stages_s += now_s - timing->last_s;
    timing->last_s = now_s;
}

static void time_ticks(Sim *sim, Timing *timing, uint32_t ticks) {
    timing->cpu_s -= cpu_now_s();
    timing->wall_s -= wall_now_s();
    sim_watch_phases(sim, end_phase, timing);
    timing->last_s = timing->now_s();
    for (uint32_t tick = 0; tick < ticks; tick++) {
        const double start_s = timing->last_s;
        sim_step(sim);
        timing->worst_tick_s = fmax(timing->worst_tick_s, timing->last_s - start_s);
    }
    sim_watch_phases(sim, NULL, NULL);
    timing->cpu_s += cpu_now_s();
    timing->wall_s += wall_now_s();
}

// The first tick, in which every train takes its bearings, is left out. The rest of the first
// quarter counts only toward the worst tick.
static Timing time_run(Sim *sim, uint32_t ticks) {
    const uint32_t vehicles = sim_fleet(sim)->vehicles.count;
    Timing early = {.now_s = vehicles >= CPU_CLOCK_VEHICLES ? cpu_now_s : wall_now_s};
    sim_step(sim);
    time_ticks(sim, &early, ticks / 4 - 1);
    Timing timing = {early.now_s, .worst_tick_s = early.worst_tick_s, .best_bare_s = INFINITY};
    for (uint32_t slice = 0; slice < SLICES; slice++) {
        time_ticks(sim, &timing, ticks / SLICES);
        const double bare_s = floor_bare_pass_s(vehicles);
        timing.bare_s += bare_s / SLICES;
        timing.best_bare_s = fmin(timing.best_bare_s, bare_s);
    }
    return timing;
}

static double moving_share(const Fleet *fleet) {
    uint32_t moving = 0;
    FLEET_EACH (const Train, train, fleet) {
        moving += !train_is_stopped(fleet, train);
    }
    return (double)moving / fleet->train_count;
}

static void run_mode(const Trial *trial, const World *world, Mode mode, double load_s) {
    Error error;
    load_s -= cpu_now_s();
    Sim *sim = sim_create(world, &error);
    REQUIRE(sim != NULL, error.message);
    load_s += cpu_now_s();
    Parallel *workers = workers_create(mode == MODE_TWO_THREADS ? 2 : 1);
    sim_use_workers(sim, workers);
    if (mode == MODE_PORTABLE) {
        sim_use_portable_code(sim);
    }
    sim_feed(sim, &(SimInput){.kind = SIM_INPUT_SIMPLIFY, .on = mode == MODE_SIMPLIFIED});

    const uint32_t ticks = trial->seconds * TICK_HZ;
    const Timing timing = time_run(sim, ticks);
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    const Fleet *fleet = sim_fleet(sim);
    const double peak_bytes = (double)used.ru_maxrss * 1024;
    const double tick_s = timing.cpu_s / ticks;
    const double us_per_phase_s = 1e6 * tick_s / timing.all_stages_s;
    const double railway_us = timing.phase_s[PHASE_RAILWAY] * us_per_phase_s;
    const double physics_us = timing.phase_s[PHASE_PHYSICS] * us_per_phase_s;
    printf("| %s | %u | %s | %.1f | %.0f | %.0f | %.0f%% ", world->name, fleet->vehicles.count,
           mode_names[mode], load_s, peak_bytes / 1e6, peak_bytes / fleet->vehicles.count,
           100 * moving_share(fleet));
    printf("| %.1f | %.1f | %.1f | %.1f | %.1f | %.0f | %.2f | %.2f | %.1f | %08" PRIx64 " |\n",
           railway_us, physics_us, 1e6 * tick_s - railway_us - physics_us, 1e6 * tick_s,
           1e6 * timing.wall_s / ticks, 1e6 * timing.worst_tick_s, 1e6 * timing.bare_s,
           1e6 * timing.best_bare_s, tick_s / timing.bare_s, sim_hash(sim) >> 32);
    sim_free(sim);
    workers_free(workers);
}

static int load_and_run(const Trial *trial, const char *path, int32_t traffic) {
    Error error;
    const double start_s = cpu_now_s();
    World *world = load_world(path, &(LoadOptions){.traffic = traffic, .seed = 1}, NULL, &error);
    const double load_s = cpu_now_s() - start_s;
    if (world == NULL || world->trains.count == 0) {
        fprintf(stderr, "%s\n", world == NULL ? error.message : "that world has no trains");
        return EXIT_FAILURE;
    }
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if ((trial->modes >> mode & 1) != 0) {
            run_mode(trial, world, mode, load_s);
        }
    }
    world_free(world);
    return EXIT_SUCCESS;
}

// In a process of its own, so that the peak of memory is this world's.
static bool run_trial(Trial trial) {
    const CountryShape shape = shape_named(trial.world);
    char *path = shape < COUNTRY_SHAPE_COUNT ? temporary_file("") : NULL;
    if (path != NULL) {
        FILE *out = fopen(path, "w");
        REQUIRE(out != NULL, "cannot write a temporary file");
        country_write(out, shape, trial.trains, 1);
        fclose(out);
    }
    const pid_t child = fork();
    if (child == 0) {
        _exit(path != NULL ? load_and_run(&trial, path, 0)
                           : load_and_run(&trial, trial.world, (int32_t)trial.trains));
    }
    int status = 0;
    const bool ok = waitpid(child, &status, 0) == child && status == 0;
    if (path != NULL) {
        remove(path);
    }
    free(path);
    return ok;
}

static void print_heading(void) {
    printf("One 300-byte sendto on loopback: %.2f µs. Below, times are µs a tick, of the processor "
           "but for Wall.\n\n",
           1e6 * floor_sendto_s());
    puts("| World | Vehicles | Mode | Load s | Peak MB | B a vehicle | Moving | Railway | Physics "
         "| Rest | Tick | Wall | Worst | Bare pass | Its best | Tick ÷ bare | Hash |\n"
         "|---|---|---|---|---|---|---|---|---|---|---|---|---|---|---|---|---|");
}

static bool run_table(void) {
    static const Trial trials[] = {
        {"network", 48, 60, 1},
        {"network", 480, 60, 1},
        {"network", 1000, 60, 1},
        {"network", 4800, 60, 1},
        {"network", 48000, 60, EVERY_MODE},
    };
    bool ok = true;
    for (uint32_t i = 0; i < COUNT_OF(trials); i++) {
        ok &= run_trial(trials[i]);
    }
    char *cologne = reference_data_path("osm/cologne.osm.pbf");
    ok &= cologne == NULL || run_trial((Trial){cologne, 200, 600, 1});
    free(cologne);
    return ok;
}

static bool read_count(const char *text, uint32_t *count) {
    uint64_t value = 0;
    const bool ok = text_to_integer(text, &value) && value > 0 && value <= TRAINS_MOST;
    *count = (uint32_t)value;
    return ok;
}

static bool read_trial(int count, char **words, Trial *trial) {
    *trial = (Trial){words[0], .seconds = 60, .modes = count > 3 ? 0 : 1};
    for (int i = 3; i < count; i++) {
        trial->modes |= 1U << keyword_index(words[i], mode_names, MODE_COUNT);
    }
    return count >= 2 && read_count(words[1], &trial->trains) &&
           (count == 2 || read_count(words[2], &trial->seconds)) && trial->modes <= EVERY_MODE;
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    Trial trial;
    const bool writing = argc == 4 && strcmp(argv[1], "write") == 0;
    if (writing && read_trial(2, argv + 2, &trial) && shape_named(argv[2]) < COUNTRY_SHAPE_COUNT) {
        country_write(stdout, shape_named(argv[2]), trial.trains, 1);
        return EXIT_SUCCESS;
    }
    if (writing || (argc > 1 && !read_trial(argc - 1, argv + 1, &trial))) {
        fputs(usage, stderr);
        return 2;
    }
    print_heading();
    return (argc > 1 ? run_trial(trial) : run_table()) ? EXIT_SUCCESS : EXIT_FAILURE;
}
