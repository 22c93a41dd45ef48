// What makes a large world affordable changes no result; and far trains, which change little.
#include "host/process/workers.h"
#include "support/check.h"
#include "support/country.h"
#include "support/game.h"
#include "support/worlds.h"

#define SHARED_TRAINS 1600 // enough for threads to be used

static World *country(CountryShape shape, uint32_t trains) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    country_write(out, shape, trains, 1);
    fclose(out);
    World *world = world_from_text(text, NULL);
    free(text);
    return world;
}

static void simplify(Sim *sim) {
    sim_feed(sim, &(SimInput){.kind = SIM_INPUT_SIMPLIFY, .on = true});
}

// Far trains are simplified for the last third.
static uint64_t hash_after_a_while(const World *world, uint32_t threads, bool portable) {
    Error error;
    Sim *sim = sim_create(world, &error);
    Parallel *workers = workers_create(threads);
    sim_use_workers(sim, workers);
    if (portable) {
        sim_use_portable_code(sim);
    }
    for (uint32_t tick = 0; tick < 270; tick++) {
        if (tick == 180) {
            simplify(sim);
        }
        sim_step(sim);
    }
    const uint64_t hash = sim_hash(sim);
    sim_free(sim);
    workers_free(workers);
    return hash;
}

TEST(threads_and_vector_width_change_no_bit) {
    World *world = country(COUNTRY_LINES, SHARED_TRAINS);
    const uint64_t hash = hash_after_a_while(world, 1, false);
    assert_int_equal(hash_after_a_while(world, 2, false), hash);
    assert_int_equal(hash_after_a_while(world, 3, true), hash);
    world_free(world);
}

static uint32_t distant_trains(const Sim *sim) {
    uint32_t count = 0;
    FLEET_EACH (const Train, train, sim_fleet(sim)) {
        count += train->motion.distant;
    }
    return count;
}

#define TIMED_TRAINS 12
#define TIMED_ARRIVALS 3

// The time of each train's third arrival.
static void time_services(bool simplified, double *arrived_s) {
    World *world = country(COUNTRY_LINES, TIMED_TRAINS);
    Error error;
    Sim *sim = sim_create(world, &error);
    if (simplified) {
        simplify(sim);
    }
    uint32_t arrivals[TIMED_TRAINS] = {0};
    uint64_t distant_ticks = 0;
    for (uint32_t done = 0; done < TIMED_TRAINS;) {
        const Events *events = sim_step(sim);
        distant_ticks += distant_trains(sim);
        ARRAY_EACH (const Event, event, events) {
            assert_true(event->kind == EVENT_ARRIVE || event->kind == EVENT_DEPART);
            if (event->kind == EVENT_ARRIVE &&
                ++arrivals[ID_INDEX(event->train)] == TIMED_ARRIVALS) {
                arrived_s[ID_INDEX(event->train)] = sim_time_s(sim);
                done++;
            }
        }
        assert_true(sim_time_s(sim) < 1800);
    }
    assert_true(simplified == (distant_ticks > sim_tick(sim) * TIMED_TRAINS * 2 / 3));
    sim_free(sim);
    world_free(world);
}

TEST(far_trains_keep_their_running_times_within_2_per_cent) {
    double full_s[TIMED_TRAINS];
    double simplified_s[TIMED_TRAINS];
    time_services(false, full_s);
    time_services(true, simplified_s);
    for (uint32_t i = 0; i < TIMED_TRAINS; i++) {
        assert_near(simplified_s[i], full_s[i], 0.02 * full_s[i]);
    }
}

static Vec2 last_wagon(const Game *game) {
    const Fleet *fleet = sim_fleet(game->sim);
    const Train *train = game_train(game, "T0");
    Layout layout = layout_begin(game->world->track, NULL, &train->trail);
    VehiclePose pose = {0};
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        pose = layout_next(&layout, fleet_stock(fleet, i)->shape, fleet->vehicles.gap_m[i]);
    }
    return vec3_plan(pose.centre);
}

// No step may take the last wagon further or less far than its speed says, by even 5 mm.
static void run_smoothly(Game *game, double seconds) {
    for (uint32_t tick = 0; tick < seconds * TICK_HZ; tick++) {
        const Vec2 before = last_wagon(game);
        const double expected_m = game_speed_mps(game, "T0") * TICK_S;
        game_step(game);
        assert_near(vec2_distance(last_wagon(game), before), expected_m, 0.005);
    }
}

TEST(a_train_leaves_and_enters_a_bubble_with_no_jump) {
    Game game = game_of(country(COUNTRY_RINGS, 6));
    simplify(game.sim);
    run_smoothly(&game, 20);
    assert_int_equal(distant_trains(game.sim), 6);
    game_do(&game, "take T0");
    run_smoothly(&game, 10);
    assert_false(game_train(&game, "T0")->motion.distant);
    assert_true(game_train(&game, "T4")->motion.distant);
    game_do(&game, "leave");
    run_smoothly(&game, 10);
    assert_true(game_train(&game, "T0")->motion.distant);
    game_close(&game);
}

TEST(far_trains_go_on_alike_after_a_load) {
    Game games[2] = {game_of(country(COUNTRY_LINES, 4)), game_of(country(COUNTRY_LINES, 4))};
    simplify(games[0].sim);
    simplify(games[1].sim);
    for (uint32_t i = 0; i < 300; i++) {
        game_run(&games[0], 47 * TICK_S);
        game_run(&games[1], 47 * TICK_S);
        game_reload(&games[1]);
    }
    assert_true(games[1].counts[EVENT_DEPART] > 0);
    assert_int_equal(sim_hash(games[0].sim), sim_hash(games[1].sim));
    game_close(&games[0]);
    game_close(&games[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_vector_width_change_no_bit),
        cmocka_unit_test(far_trains_keep_their_running_times_within_2_per_cent),
        cmocka_unit_test(a_train_leaves_and_enters_a_bubble_with_no_jump),
        cmocka_unit_test(far_trains_go_on_alike_after_a_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
