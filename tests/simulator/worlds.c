#include "simulator/worlds.h"

#include "simulator/antics.h"
#include "support/check.h"
#include "support/traffic.h"

#define SMALL_MAPS 3

static const struct {
    const char *file;
    int32_t trains;
} maps[] = {
    {"osm/helsinki.osm.pbf", 6},
    {"osm/traisen_single_track.osm.pbf", 4},
    {"osm/cologne_hbf.osm.pbf", 12},
    {"osm/bremen_trams.osm.pbf", 40},
    {"osm/london.osm.pbf", 20},
    {"osm/baltimore.osm.pbf", 15},
    {"osm/cologne_gremberg_yard.osm.pbf", 10},
    {"osm/st_poelten.overpass.json", 15},
    {"osm/cologne.osm.pbf", 60},
    {"places/monaco/map.osm.pbf", TRAFFIC_AUTO},
    {"places/porto/map.osm.pbf", TRAFFIC_AUTO},
};

// Single track with a loop and a branch, whose trains come and go by the clock.
static const char timetabled[] =
    "railhead: 1\njobs: true\npassengers: true\ntracks:\n"
    "- {id: west, points: [[0, 0], [900, 0]]}\n"
    "- {id: main, points: [[900, 0], [1300, 0]]}\n"
    "- {id: loop, points: [[900, 0], [960, 5], [1240, 5], [1300, 0]]}\n"
    "- {id: middle, points: [[1300, 0], [1600, 0]]}\n"
    "- {id: east, points: [[1600, 0], [2400, 0]]}\n"
    "- {id: branch, points: [[1600, 0], [1750, -12], [2300, -150]]}\n"
    "stations:\n"
    "- {id: A, platforms: [{track: west, from_m: 50, to_m: 200}]}\n"
    "- {id: B, platforms: [{track: main, from_m: 120, to_m: 280}, "
    "{track: loop, from_m: 120, to_m: 280}]}\n"
    "- {id: C, platforms: [{track: east, from_m: 600, to_m: 750}]}\n"
    "- {id: D, platforms: [{track: branch, from_m: 520, to_m: 670}]}\n"
    "lines:\n- {id: R, trips: [\n"
    "   {every_s: 420, until: '23:50', stops: [{station: A, depart: '00:01'}, B, "
    "{station: C, arrive: '00:05'}]},\n"
    "   {every_s: 420, until: '23:50', stops: [{station: D, depart: '00:01'}, B, "
    "{station: A, arrive: '00:05'}]}]}\n";

World *worlds_choose_map(Random *random, bool small) {
    const uint32_t choice = random_below(random, small ? SMALL_MAPS : COUNT_OF(maps));
    const LoadOptions options = {.traffic = maps[choice].trains,
                                 .seed = random_below(random, 1000)};
    char *path = reference_data_path(maps[choice].file);
    Error error;
    World *world = path != NULL ? load_world(path, &options, NULL, &error) : NULL;
    REQUIRE(path == NULL || world != NULL, error.message);
    free(path);
    return world;
}

World *worlds_choose(Random *random) {
    const uint32_t choice = random_below(random, 12);
    World *world = choice == 0 ? worlds_choose_map(random, true) : NULL;
    if (world == NULL && choice < 4) {
        world = traffic_tangled_world(random_below(random, 1000000));
    } else if (choice >= 10) {
        world = load_world_text("timetabled.yaml", timetabled, NULL, &(Error){0});
    } else if (world == NULL) {
        world = choice < 7
                    ? traffic_random_world(random_below(random, 1000000))
                    : load_world(choice < 9 ? "default" : "victorian", NULL, NULL, &(Error){0});
    }
    world->physics = one_in(random, 3) ? PHYSICS_ARCADE : PHYSICS_REALISTIC;
    world->protection = !one_in(random, 4);
    return world;
}
