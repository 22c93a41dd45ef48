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
};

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
    const uint32_t choice = random_below(random, 10);
    World *world = choice == 0 ? worlds_choose_map(random, true) : NULL;
    if (world == NULL && choice < 4) {
        world = traffic_tangled_world(random_below(random, 1000000));
    } else if (world == NULL) {
        world = choice < 7
                    ? traffic_random_world(random_below(random, 1000000))
                    : load_world(choice < 9 ? "default" : "victorian", NULL, NULL, &(Error){0});
    }
    world->physics = one_in(random, 3) ? PHYSICS_ARCADE : PHYSICS_REALISTIC;
    world->protection = !one_in(random, 4);
    return world;
}
