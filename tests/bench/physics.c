// The cost of the physics step alone, beside the least that any integrator must do.
// usage: bench.physics [TRAINS]
#include "load/builtin_stock.h"
#include "support/rig.h"

#include <stdio.h>
#include <time.h>

#define WAGONS 20
#define TRAINS_PER_LINE 24
#define SPACING_M 4000.0
#define POINT_SPACING_M 1000.0
#define TICKS 60
#define ROUNDS 5

static double cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

// It bends and changes its gradient every kilometre.
static void plan_winding_line(TrackPlan *plan, uint32_t line, Random *random) {
    Points points = {0};
    for (uint32_t i = 0; i * POINT_SPACING_M <= (TRAINS_PER_LINE + 1) * SPACING_M; i++) {
        ARRAY_PUSH(&points, (Vec3){i * POINT_SPACING_M, line * 50 + random_between(random, 0, 20),
                                   random_between(random, 0, 5)});
    }
    char *name = text_format("line%u", line);
    track_plan_add_run(plan, name, points.items, points.count, track_default_traits());
    free(name);
    ARRAY_FREE(&points);
}

static World *build_world(uint32_t trains) {
    World *world = world_create("bench");
    builtin_stock_add(world);
    Random random = {1};
    TrackPlan track = {0};
    for (uint32_t line = 0; line * TRAINS_PER_LINE < trains; line++) {
        plan_winding_line(&track, line, &random);
    }
    Error error;
    world->track = track_build(&track, NULL, &error);
    REQUIRE(world->track != NULL, error.message);
    for (uint32_t i = 0; i < trains; i++) {
        const double at_m = (i % TRAINS_PER_LINE + random_between(&random, 0.2, 0.8)) * SPACING_M;
        TrainPlan plan = {
            .front = cursor_at(world->track, ID_AT(RunId, i / TRAINS_PER_LINE), at_m, FORWARD),
            .speed_mps = 15};
        for (uint32_t j = 0; j <= WAGONS; j++) {
            ARRAY_PUSH(&plan.consist, world_find_stock(world, j == 0 ? "diesel" : "van"));
        }
        ARRAY_PUSH(&world->trains, plan);
    }
    return world;
}

// Of the best round, for one vehicle and tick.
static double step_ns(Rig *rig) {
    double best_ns = INFINITY;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const double start_ns = cpu_ns();
        rig_run(rig, TICKS * TICK_S);
        best_ns = fmin(best_ns, cpu_ns() - start_ns);
    }
    return best_ns / TICKS / rig->fleet->vehicles.count;
}

#ifdef __x86_64__
__attribute__((target_clones("avx2", "default")))
#endif
static void
bare_pass(float *columns, size_t count) {
    typedef float Lanes __attribute__((vector_size(32), aligned(4)));
    Lanes *speed = (Lanes *)columns;
    Lanes *place = speed + count / 8;
    const Lanes *force = place + count / 8;
    const Lanes *inverse_mass = force + count / 8;
    for (size_t i = 0; i < count / 8; i++) {
        speed[i] += force[i] * inverse_mass[i] * (float)TICK_S;
        place[i] += speed[i] * (float)TICK_S;
    }
}

static double bare_pass_ns(size_t count) {
    float *columns = NEW(float, 4 * count);
    for (size_t i = 0; i < 4 * count; i++) {
        columns[i] = 1;
    }
    double best_ns = INFINITY;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const double start_ns = cpu_ns();
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            bare_pass(columns, count);
        }
        best_ns = fmin(best_ns, cpu_ns() - start_ns);
    }
    free(columns);
    return best_ns / TICKS / (double)count;
}

static void ask_all(const Rig *rig, double speed_mps) {
    FLEET_EACH (Train, train, rig->fleet) {
        fleet_notice_cab(rig->fleet, train);
        train->cab.request = speed_request(speed_mps, 0);
    }
}

static void print_row(const char *what, double vehicle_ns, double bare_ns) {
    printf("| %s | %.2f | %.1f |\n", what, vehicle_ns, vehicle_ns / bare_ns);
}

int main(int count, char **arguments) {
    uint64_t trains = 48000;
    if (count > 1 && (!text_to_integer(arguments[1], &trains) || trains == 0 || trains > 200000)) {
        fputs("usage: bench.physics [TRAINS], from 1 to 200000\n", stderr);
        return 2;
    }
    World *world = build_world((uint32_t)trains);
    const double start_ns = cpu_ns();
    Rig rig = rig_of_world(world);
    printf("%u trains, %u vehicles, placed in %.2f s\n", rig.fleet->train_count,
           rig.fleet->vehicles.count, (cpu_ns() - start_ns) / 1e9);
    puts("| Work | ns a vehicle and tick | Times the bare pass |\n|---|---|---|");
    const double bare_ns = bare_pass_ns(rig.fleet->vehicles.count);
    print_row("Bare pass", bare_ns, bare_ns);
    ask_all(&rig, 20);
    print_row("All under power", step_ns(&rig), bare_ns);
    ask_all(&rig, 0);
    print_row("All braking", step_ns(&rig), bare_ns);
    rig_run(&rig, 25);
    print_row("All standing", step_ns(&rig), bare_ns);
    ask_all(&rig, 20);
    rig_run(&rig, 10);
    physics_use_portable_code(rig.physics);
    print_row("All under power, without AVX2", step_ns(&rig), bare_ns);
    rig_free(&rig);
    return 0;
}
