// What ties the simulation to its version: the same bits while SIM_VERSION stays, and saves of
// earlier ones that run on safely.
#include "support/check.h"
#include "support/game.h"
#include "support/resume.h"

#include <inttypes.h>

// These are the simulation's own results, and say only that it has not changed. If a change is
// meant, raise SIM_VERSION, and then put the new version and hashes here.
#define PINNED_VERSION 3

static const struct {
    const char *world;
    int32_t traffic;
    bool protection;
    const char *lines[12]; // one every 20 s
    uint64_t hash;
} runs[] = {
    {"default", 6, true, {NULL}, 0xda4ef6bd1c956081},
    {"default",
     0,
     true,
     {"take express", "uncouple express 2", "leave", "take spare", "goto Burton", "speed 200",
      "service freight Burton", "shunt on", "emergency", "appear", "walk 1 0"},
     0x00216e7ade9b1943},
    {"default",
     0,
     false,
     {"take express", "speed 200", "uncouple express 3", "speed -200"},
     0x7b9cda35fda6f535},
    {"victorian", 0, true, {NULL}, 0xbe4504350dfe8ee0},
};

TEST(the_bits_change_only_with_the_version) {
    assert_int_equal(SIM_VERSION, PINNED_VERSION);
    bool same = true;
    for (uint32_t i = 0; i < COUNT_OF(runs); i++) {
        World *world =
            load_world(runs[i].world, &(LoadOptions){.traffic = runs[i].traffic, .seed = 1}, NULL,
                       &(Error){0});
        world->protection = runs[i].protection;
        Game game = game_of(world);
        referee_spare_wrecks(game.referee);
        for (const char *const *line = runs[i].lines; *line != NULL; line++) {
            game_run(&game, 20);
            game_try(&game, *line);
        }
        game_run(&game, 900);
        if (sim_hash(game.sim) != runs[i].hash) {
            print_error("run %u has the hash 0x%016" PRIx64 "\n", i, sim_hash(game.sim));
            same = false;
        }
        game_free(&game);
    }
    assert_true(same);
}

// tests/data/simulation-2/make.py says what is in it.
TEST(trains_at_speed_run_on_from_a_save_of_the_first_release) {
    const Resumption run =
        resume_and_run(RAILHEAD_SOURCE_DIR "/tests/data/simulation-2/Weave.db", 300);
    assert_int_equal(run.trains, 24);
    assert_true(run.fast_trains >= 12);
    assert_int_equal(run.accidents + run.deadlocks + run.lost_vehicles, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bits_change_only_with_the_version),
        cmocka_unit_test(trains_at_speed_run_on_from_a_save_of_the_first_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
