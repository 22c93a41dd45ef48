// The cost of the physics step alone, beside the least that any integrator must do.
// usage: bench.physics [TRAINS]
#include "load/builtin/stock.h"
#include "support/bench.h"
#include "support/floors.h"
#include "support/rig.h"

#include <stdio.h>

#define WAGONS 20
#define TRAINS_PER_LINE 24
#define SPACING_M 4000.0
#define POINT_SPACING_M 1000.0
#define TIMED_S 5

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

static void ask_all(const Rig *rig, double speed_mps) {
    FLEET_EACH (Train, train, rig->fleet) {
        fleet_notice_cab(rig->fleet, train);
        train->cab.request = speed_request(speed_mps, 0);
    }
}

static void time_row(const char *what, Rig *rig) {
    const double start_s = cpu_now_s();
    rig_run(rig, TIMED_S);
    const double tick_s = (cpu_now_s() - start_s) / (TIMED_S * TICK_HZ);
    const uint32_t vehicles = rig->fleet->vehicles.count;
    printf("| %s | %.2f | %.1f |\n", what, 1e9 * tick_s / vehicles,
           tick_s / floor_bare_pass_s(vehicles));
}

int main(int count, char **arguments) {
    uint64_t trains = 48000;
    if (count > 1 && (!text_to_integer(arguments[1], &trains) || trains == 0 || trains > 200000)) {
        fputs("usage: bench.physics [TRAINS], from 1 to 200000\n", stderr);
        return 2;
    }
    World *world = build_world((uint32_t)trains);
    const double start_s = cpu_now_s();
    Rig rig = rig_of_world(world);
    printf("%u trains, %u vehicles, placed in %.2f s\n", rig.fleet->train_count,
           rig.fleet->vehicles.count, cpu_now_s() - start_s);
    puts("| Work | ns a vehicle and tick | Times the bare pass |\n|---|---|---|");
    ask_all(&rig, 20);
    time_row("All under power", &rig);
    ask_all(&rig, 0);
    time_row("All braking", &rig);
    rig_run(&rig, 25);
    time_row("All standing", &rig);
    ask_all(&rig, 20);
    rig_run(&rig, 10);
    physics_use_portable_code(rig.physics);
    time_row("All under power, without AVX2", &rig);
    rig_free(&rig);
    return 0;
}
