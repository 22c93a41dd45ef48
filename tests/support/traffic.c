#include "support/traffic.h"

#include "load/builtin/stock.h"
#include "load/pinches/pinches.h"
#include "load/signalling/signals.h"
#include "load/traffic/traffic.h"
#include "support/tracks.h"
#include "support/worlds.h"

#include <stdio.h>

static World *random_network(uint64_t seed, Random *random) {
    TrackPlan plan = {0};
    plan_random_network(&plan, random, 3 + random_below(random, 12));
    World *world = world_create("random");
    world->track = plan_build(&plan);
    world->physics = seed % 3 == 0 ? PHYSICS_ARCADE : PHYSICS_REALISTIC;
    builtin_stock_add(world);
    if (seed % 5 != 0) {
        signals_add_auto(world);
    }
    return world;
}

World *traffic_random_world(uint64_t seed) {
    Random random = {seed};
    World *world = random_network(seed, &random);
    traffic_add(world, 2 + (int32_t)random_below(&random, 8), seed, NULL, NULL);
    return world;
}

// Two networks that are laid over one another on rolling ground, and so meet with no junction.
static void plan_tangle(TrackPlan *plan, Random *random) {
    TrackPlan second = {0};
    plan_random_network(plan, random, 3 + random_below(random, 8));
    plan_random_network(&second, random, 2 + random_below(random, 5));
    const Vec3 on = plan->points.items[random_below(random, plan->points.count)];
    const Vec3 by = second.points.items[random_below(random, second.points.count)];
    ARRAY_EACH (Vec3, point, &second.points) {
        *point = (Vec3){point->x - by.x + on.x + 7, point->y - by.y + on.y + 3, 0};
    }
    ARRAY_EACH (const PlanRun, run, &second.runs) {
        char *name = text_format("x%s", run->name);
        track_plan_add_run(plan, name, &second.points.items[run->first_point], run->point_count,
                           run->traits);
        free(name);
    }
    track_plan_free(&second);
    const double hill_m = random_between(random, 0, 5);
    ARRAY_EACH (Vec3, point, &plan->points) {
        point->z = hill_m * (sin(point->x / 400) + sin(point->y / 400));
    }
    ARRAY_EACH (PlanRun, run, &plan->runs) {
        const double limit_mps = (20 + 20 * random_below(random, 7)) / KMH_PER_MPS;
        run->traits.speed_limit_mps[FORWARD] = run->traits.speed_limit_mps[BACKWARD] = limit_mps;
    }
}

World *traffic_tangled_world(uint64_t seed) {
    Random random = {seed};
    TrackPlan plan = {0};
    plan_tangle(&plan, &random);
    World *world = world_create("tangle");
    world->track = plan_build(&plan);
    world->keep_clear = true;
    builtin_stock_add(world);
    Stock frail = stock_make("frail", 12, 40000);
    frail.coupler.breaking_n = 100000;
    world_add_stock(world, frail);
    pinches_add(world);
    signals_add_auto(world);
    traffic_add(world, 3 + (int32_t)random_below(&random, 8), seed, NULL, NULL);
    return world;
}

static Platform platform_on(const Track *track, RunId run) {
    const double length_m = track_run(track, run)->length_m;
    const double half_m = fmin(length_m / 2 - 55, 120);
    return (Platform){.run = run, .from_m = length_m / 2 - half_m, .to_m = length_m / 2 + half_m};
}

static bool share_ends(const Run *a, const Run *b) {
    const uint32_t first = ID_EQUAL(a->ends[0], b->ends[0]) ? 0 : 1;
    return ID_EQUAL(a->ends[0], b->ends[first]) && ID_EQUAL(a->ends[1], b->ends[1 - first]);
}

// A run and the next are a loop if they share both ends. Appends the places to stand aside.
static void add_stations(World *world, Random *random, Platforms *berths) {
    const Track *track = world->track;
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const RunId id = ID_AT(RunId, i);
        const Run *run = track_run(track, id);
        const bool loop = i + 1 < track->runs.count && share_ends(run, run + 1);
        const bool dead_end = track_exits(track, leg_of(id, FORWARD)).count == 0 ||
                              track_exits(track, leg_of(id, BACKWARD)).count == 0;
        i += loop;
        if (run->length_m < 300 || random_below(random, 10) >= (loop || dead_end ? 8 : 1)) {
            continue;
        }
        Station station = {.name = text_format("S%u", world->stations.count + 1)};
        station.title = text_copy(station.name);
        ARRAY_PUSH(&station.platforms, platform_on(track, id));
        if (loop) {
            ARRAY_PUSH(&station.platforms, platform_on(track, ID_AT(RunId, i)));
        }
        if (loop || dead_end) {
            ARRAY_APPEND(berths, station.platforms.items, station.platforms.count);
        }
        world_add_station(world, station);
    }
}

World *traffic_careless_world(uint64_t seed) {
    Random random = {seed};
    World *world = random_network(seed, &random);
    Platforms berths = {0};
    add_stations(world, &random, &berths);
    const uint32_t stations = world->stations.count;
    for (uint32_t count = stations > 1 ? berths.count / 2 : 0; world->trains.count < count;) {
        const uint32_t berth = random_below(&random, berths.count);
        const Direction facing = random_below(&random, 2) == 0 ? FORWARD : BACKWARD;
        TrainPlan plan = {.name = text_format("T%u", world->trains.count + 1),
                          .front = platform_stop(world->track, &berths.items[berth], facing),
                          .brakes_applied = true,
                          .service = {.repeat = true, .dwell_s = 20}};
        ARRAY_REMOVE(&berths, berth, 1);
        for (uint32_t i = 0, vans = random_below(&random, 12); i <= vans; i++) {
            ARRAY_PUSH(&plan.consist, world_find_stock(world, i == 0 ? "diesel" : "van"));
        }
        uint32_t stop = random_below(&random, stations);
        for (uint32_t i = 2 + random_below(&random, 2); i > 0; i--) {
            stop = (stop + 1 + random_below(&random, stations - 1)) % stations;
            ARRAY_PUSH(&plan.service.stops, ID_AT(StationId, stop));
        }
        ARRAY_PUSH(&world->trains, plan);
    }
    ARRAY_FREE(&berths);
    return world;
}

// A fan of `roads` platforms, each 400 m long, that opens from x toward `sense`.
static void print_terminus(FILE *text, char name, double x, double sense, uint32_t roads) {
    for (uint32_t i = 0; i < roads; i++) {
        const double start = x + sense * 60 * i;
        fprintf(text, "  - {id: %c%u, points: [[%g, %g], [%g, %g]]}\n", name, i, start, 8.0 * i,
                start + sense * 500, 8.0 * i);
        if (i + 1 < roads) {
            fprintf(text, "  - {id: %cL%u, points: [[%g, %g], [%g, %g]]}\n", name, i, start,
                    8.0 * i, start + sense * 60, 8.0 * (i + 1));
        }
    }
}

static void print_station(FILE *text, char name, uint32_t roads) {
    fprintf(text, "  - {id: %c, platforms: [", name);
    for (uint32_t i = 0; i < roads; i++) {
        fprintf(text, "{track: %c%u, from_m: 100, to_m: 480}, ", name, i);
    }
    fputs("]}\n", text);
}

World *traffic_single_line(uint64_t seed, uint32_t trains, bool repeat) {
    Random random = {seed};
    char *yaml = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&yaml, &size);
    fprintf(text, "railhead: 1\nphysics: %s\ntracks:\n", seed % 2 == 0 ? "arcade" : "realistic");
    double x = 0;
    for (uint32_t loops = 1 + random_below(&random, 4), i = 0; i <= loops; i++) {
        const double end = x + 800 + 100 * random_below(&random, 25);
        fprintf(text, "  - {id: line%u, points: [[%g, 0], [%g, 0]]}\n", i, x, end);
        x = end + (i < loops ? 500 : 0);
        if (i < loops) {
            fprintf(text, "  - {id: main%u, points: [[%g, 0], [%g, 0]]}\n", i, end, x);
            fprintf(text, "  - {id: loop%u, points: [[%g, 0], [%g, 5], [%g, 5], [%g, 0]]}\n", i,
                    end, end + 50, x - 50, x);
        }
    }
    // Every platform is taken at the start, and again at the end.
    const uint32_t roads = (trains + 1) / 2;
    print_terminus(text, 'W', 0, -1, roads);
    print_terminus(text, 'E', x, 1, roads);
    fputs("stations:\n", text);
    print_station(text, 'W', roads);
    print_station(text, 'E', roads);
    fputs("trains:\n", text);
    for (uint32_t i = 0; i < trains; i++) {
        const char from = "WE"[i % 2];
        fprintf(text,
                "  - {id: T%u, consist: [diesel, {stock: van, count: %u}], track: %c%u, at_m: 110, "
                "facing: backward,\n"
                "     service: {stops: [%c%s%.*s], repeat: %s, dwell_s: 20}}\n",
                i + 1, 1 + random_below(&random, 15), from, i / 2, "EW"[i % 2], repeat ? ", " : "",
                (int)repeat, &from, repeat ? "true" : "false");
    }
    fclose(text);
    World *world = world_from_text(yaml, NULL);
    free(yaml);
    return world;
}

// Trains take the slots in the order of the world's list.
static double last_arrival_s(const Game *game, uint32_t train) {
    return train < game->arrived_s.count ? game->arrived_s.items[train] : 0;
}

bool traffic_all_arrived_since(const Game *game, double time_s) {
    for (uint32_t i = 0; i < game->world->trains.count; i++) {
        if (game->world->trains.items[i].service.stops.count > 0 &&
            last_arrival_s(game, i) <= time_s) {
            return false;
        }
    }
    return true;
}

TrafficFigures traffic_figures(const Game *game) {
    const uint32_t *counts = game->counts;
    const double now_s = sim_time_s(game->sim);
    json_t *summary = sim_summary_json(game->sim);
    TrafficFigures figures = {
        .accidents = counts[EVENT_COLLISION] + counts[EVENT_DERAILMENT] +
                     counts[EVENT_COUPLER_BREAK] + counts[EVENT_SIGNAL_PASSED_AT_DANGER],
        .deadlocks = counts[EVENT_DEADLOCK],
        .longest_wait_s = json_number_value(json_object_get(summary, "longest_wait_s")),
        .longest_gap_s = game->longest_gap_s,
        .unconnected_overlaps = referee_unconnected_overlaps(game->referee)};
    for (uint32_t i = 0; i < game->world->trains.count; i++) {
        if (game->world->trains.items[i].service.repeat) {
            figures.trains++;
            figures.longest_gap_s = fmax(figures.longest_gap_s, now_s - last_arrival_s(game, i));
        }
    }
    figures.mean_kmh = json_number_value(json_object_get(summary, "distance_km")) /
                       fmax(figures.trains, 1) / now_s * 3600;
    json_decref(summary);
    return figures;
}
