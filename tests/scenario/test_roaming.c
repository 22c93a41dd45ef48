// A crowd that does as it likes among the traffic of whole worlds.
#include "support/check.h"
#include "support/people.h"

#define CROWD 30
#define SECONDS 60

typedef struct {
    Game game;
    Random random;
    uint32_t rescues;
    uint32_t rides; // in ticks
    uint64_t rescued_tick[CROWD];
} Outing;

static double between(Outing *outing, double least, double most) {
    return least + (most - least) * random_below(&outing->random, 1001) / 1000;
}

// Mostly on or by a train, since that is where things go wrong.
static char *make_up_command(Outing *outing) {
    static const char *const plain[] = {"jump", "jump", "climb", "climb", "alight", "walk 0 0"};
    const Fleet *fleet = sim_fleet(outing->game.sim);
    const Train *train = &fleet->trains.items[random_below(&outing->random, fleet->trains.count)];
    const uint32_t choice = random_below(&outing->random, 16);
    if (choice < COUNT_OF(plain)) {
        return text_copy(plain[choice]);
    }
    if (choice == 6) {
        return text_format("board \"%s\" %u", train->name, 1 + random_below(&outing->random, 3));
    }
    if (choice == 7) {
        return text_format("appear \"%s\"", train->name);
    }
    const double forward_mps = between(outing, -5, 5);
    return text_format("walk %f %f", forward_mps, between(outing, -5, 5));
}

static void check_step(Outing *outing, const Person *before, const Person *person) {
    const Walker *walker = &person->walker;
    outing->rides += walker->on != 0;
    if (walker->placings != before->walker.placings) {
        // Where they were put must be safe, and near.
        assert_true(sim_tick(outing->game.sim) > outing->rescued_tick[person->number] + 1);
        assert_true(vec2_distance(vec3_plan(before->feet), vec3_plan(person->feet)) < 60);
        outing->rescued_tick[person->number] = sim_tick(outing->game.sim);
        outing->rescues++;
    } else if (walker->on == before->walker.on) {
        const double nudge_m = walker->on == 0 ? 0.1 : 0;
        assert_true(vec2_distance(vec3_plan(before->walker.at), vec3_plan(walker->at)) <
                    WALK_MAX_MPS * TICK_S + nudge_m + 1e-4);
    }
    assert_true(walker->footing != FOOTING_AIR || walker->rise_mps > -25);
}

static void roam(const char *world_name, int32_t traffic) {
    Error error;
    World *world =
        load_world(world_name, &(LoadOptions){.traffic = traffic, .seed = 1}, NULL, &error);
    REQUIRE(world != NULL, error.message);
    Outing outing = {.game = game_of(world), .random = {7}};
    Person before[CROWD];
    for (uint32_t tick = 0; tick < SECONDS * TICK_HZ; tick++) {
        if (tick % 2 == 0) {
            char name[NAME_SIZE];
            snprintf(name, sizeof name, "p%u", tick / 2 % CROWD);
            outing.game.actor = (Actor){{1 + tick / 2 % CROWD}, name, ROLE_ADMIN};
            char *line = make_up_command(&outing);
            game_try(&outing.game, line);
            free(line);
        }
        if (tick % 1000 == 999) {
            game_reload(&outing.game);
        }
        const People *people = sim_people(outing.game.sim);
        for (uint32_t i = 0; i < people->count; i++) {
            before[i] = people->items[i];
        }
        game_step(&outing.game);
        for (uint32_t i = 0; i < people->count; i++) {
            check_step(&outing, &before[i], &people->items[i]);
        }
    }
    assert_true(outing.rescues > 0 && outing.rides > SECONDS * TICK_HZ);
    game_close(&outing.game);
}

TEST(the_built_in_worlds) {
    roam("default", 0);
    roam("victorian", 0);
}

TEST(a_great_station_and_a_tramway) {
    const char *const maps[] = {"osm/cologne_hbf.osm.pbf", "osm/bremen_trams.osm.pbf"};
    for (uint32_t i = 0; i < COUNT_OF(maps); i++) {
        char *path = reference_data_path(maps[i]);
        if (path == NULL) {
            skip();
        }
        roam(path, 12);
        free(path);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_worlds),
        cmocka_unit_test(a_great_station_and_a_tramway),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
