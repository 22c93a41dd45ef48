// Trains driven at random over random networks, with nothing to protect them. However they meet,
// no two may ever be on the same piece of track.
#include "load/builtin/stock.h"
#include "support/check.h"
#include "support/game.h"
#include "support/rig.h"
#include "support/tracks.h"

#define SEEDS 8
#define TRAINS 30
#define MINUTES 4
#define PRESSED_M 0.3 // the stroke of two buffers, and a step at the speed that they can take

static void add_train(const Rig *rig, Random *random) {
    static const char *const kinds[] = {"plank_wagon", "hopper", "coach", "tram", "van"};
    TrainPlan plan = {.front = cursor_random(rig->world->track, random)};
    ARRAY_PUSH(&plan.consist, world_find_stock(rig->world, "diesel"));
    for (uint32_t left = random_below(random, 12); left > 0; left--) {
        ARRAY_PUSH(&plan.consist,
                   world_find_stock(rig->world, kinds[random_below(random, COUNT_OF(kinds))]));
    }
    Error error;
    fleet_spawn(rig->fleet, &plan, &error); // refused where there is no room
    ARRAY_FREE(&plan.consist);
}

// Compares every pair, each with a buffer's stroke cut off both ends.
static void assert_all_apart(const Fleet *fleet) {
    Train cut[TRAINS * 4] = {0};
    uint32_t count = 0;
    FLEET_EACH (const Train, train, fleet) {
        assert_near(train->trail.length_m, train_length_m(fleet, train), 0.2);
        trail_cut(&cut[count].trail, &train->trail, fleet->world->track, PRESSED_M / 2,
                  train->trail.length_m - PRESSED_M / 2);
        for (uint32_t i = 0; i <= count; i++) {
            assert_false(trains_share_track(fleet, &cut[i], &cut[count]));
        }
        count++;
    }
    for (uint32_t i = 0; i < count; i++) {
        trail_free(&cut[i].trail);
    }
}

static void meddle(Rig *rig, Random *random) {
    Fleet *fleet = rig->fleet;
    Train *train = &fleet->trains.items[random_below(random, fleet->trains.count)];
    Error error;
    if (fleet->train_count < TRAINS) {
        add_train(rig, random);
    } else if (ID_IS_NULL(train->id)) {
        return;
    } else if (train->wrecked || !train->ability.powered || fleet->train_count > 2 * TRAINS) {
        fleet_remove(fleet, train->id);
    } else if (random_below(random, 6) == 0) {
        fleet_uncouple(fleet, train->id, 1 + random_below(random, train->count), &error);
    } else {
        const Facing facing = train_facing(fleet, train, (TrainEnd)random_below(random, 2), 2);
        const double most_mps = random_below(random, 2) == 0 ? 4 : 30;
        fleet_notice_cab(fleet, train);
        train->cab.request = speed_request(random_between(random, -most_mps, most_mps), 0);
        if (facing.train != NULL) {
            fleet_couple(fleet, train->id, facing.train->id, &error);
        }
    }
}

static void no_two_trains_ever_overlap(void **state) {
    uint32_t collisions = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Random random = {seed};
        World *world = world_create("random");
        world->physics =
            strcmp(rig_model(state), "arcade") == 0 ? PHYSICS_ARCADE : PHYSICS_REALISTIC;
        builtin_stock_add(world);
        TrackPlan plan = {0};
        plan_random_network(&plan, &random, 6);
        world->track = plan_build(&plan);
        Rig rig = rig_of_world(world);
        settings_shuffle(world->track, &rig.fleet->settings, &random);
        while (rig.fleet->train_count == 0) {
            add_train(&rig, &random);
        }
        for (uint32_t i = 0; i < MINUTES * 60 * 4; i++) {
            meddle(&rig, &random);
            rig_run(&rig, 0.25);
            assert_all_apart(rig.fleet);
        }
        ARRAY_EACH (const Event, event, &rig.events) {
            collisions += event->kind == EVENT_COLLISION;
        }
        rig_free(&rig);
    }
    assert_true(collisions > 5 * SEEDS);
}

// What is found must not depend on when envelopes were last renewed, since a save has none.
TEST(a_train_is_found_at_any_distance_within_reach) {
    Game game =
        game_open("railhead: 1\ntracks: [{id: line, points: [[0, 0], [2000, 0]]}]\ntrains:\n"
                  "  - {id: T1, consist: [diesel], track: line, at_m: 400}\n"
                  "  - {id: T2, consist: [diesel], track: line, at_m: 700, "
                  "facing: backward}\n");
    Fleet *fleet = (Fleet *)sim_fleet(game.sim);
    assert_near(train_facing(fleet, game_train(&game, "T1"), END_FRONT, 301).gap_m, 300, 1e-6);
    assert_near(train_facing(fleet, game_train(&game, "T2"), END_FRONT, 301).gap_m, 300, 1e-6);
    assert_null(train_facing(fleet, game_train(&game, "T1"), END_FRONT, 299).train);
    game_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODELS(no_two_trains_ever_overlap),
        cmocka_unit_test(a_train_is_found_at_any_distance_within_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
