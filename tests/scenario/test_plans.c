// Plans: their cost stays in proportion to the world, whatever its shape, and they survive a save.
#include "railway/duty/state.h"
#include "sim/state/state.h"
#include "support/check.h"
#include "support/game.h"
#include "support/worlds.h"

#define LINK_M 50
#define LINKS 400
#define IDLE_TRAINS 8000

// A one-way line of many short tracks, with A near its start and B at its end. T stands past A and
// is bound for B. The idle trains stand on a track apart.
static World *chain(uint32_t idle_trains) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fprintf(out, "railhead: 1\nphysics: arcade\ntracks:\n"
                 "  - {id: yard, points: [[0, 100], [900000, 100]]}\n");
    for (uint32_t i = 0; i < LINKS; i++) {
        fprintf(out,
                "  - {id: t%u, points: [[%u, 0], [%u, 0]], one_way: true, speed_limit_kmh: 200}\n",
                i, i * LINK_M, (i + 1) * LINK_M);
    }
    fprintf(out,
            "stations:\n"
            "  - {id: A, platforms: [{track: t1, from_m: 5, to_m: 40}]}\n"
            "  - {id: B, platforms: [{track: t%u, from_m: 5, to_m: 40}]}\n"
            "trains:\n"
            "  - {id: T, consist: [electric], track: t2, at_m: 40, service: {stops: [B]}}\n",
            LINKS - 1);
    for (uint32_t i = 1; i <= idle_trains; i++) {
        fprintf(out, "  - {id: W%u, consist: [van], track: yard, at_m: %u}\n", i, 100 * i);
    }
    fclose(out);
    World *world = world_from_text(text, NULL);
    free(text);
    return world;
}

static bool finds(Router *router, Cursor from, Cursor to) {
    Route route = {0};
    const bool found = router_find_place(router, &(RouteQuery){.from = from}, &to, 1, &route);
    ARRAY_FREE(&route.steps);
    return found;
}

static Cursor on(const World *world, const char *track, double along_m) {
    const RunId run = ID_AT(RunId, run_named(world, track) - world->track->runs.items);
    return (Cursor){leg_of(run, FORWARD), along_m};
}

TEST(a_place_out_of_reach_needs_no_search) {
    World *world = chain(0);
    Router *router = router_create(world);
    const Cursor places[] = {on(world, "t1", 10), on(world, "t2", 10), on(world, "yard", 10)};
    for (uint32_t i = 0; i < COUNT_OF(places); i++) {
        assert_false(finds(router, on(world, "t2", 20), places[i]));
        assert_int_equal(router->finding.legs_seen, 0);
    }
    assert_true(finds(router, on(world, "t2", 20), on(world, "t2", 30)));
    router_free(router);
    world_free(world);
}

TEST(a_search_does_not_follow_plain_line_far_past_its_goal) {
    World *world = chain(0);
    Router *router = router_create(world);
    assert_true(finds(router, on(world, "t2", 20), on(world, "t5", 20)));
    assert_true(router->finding.legs_seen < LINKS / 10);
    router_free(router);
    world_free(world);
}

// The simulation's own, which it does not show.
static Railway *railway_of(const Game *game) {
    return game->sim->railway;
}

static double run_to_b(Sim *sim) {
    for (;;) {
        const Events *events = sim_step(sim);
        ARRAY_EACH (const Event, event, events) {
            assert_true(event->kind == EVENT_ARRIVE);
            return sim_time_s(sim);
        }
        assert_true(sim_time_s(sim) < 900);
    }
}

TEST(a_route_that_is_planned_a_stretch_at_a_time_is_run_as_fast) {
    Game alone = game_of(chain(0));
    Game crowded = game_of(chain(IDLE_TRAINS));
    assert_true(path_end_m(railway_of(&alone)->duties.items[0].path) > (LINKS - 5) * LINK_M);
    assert_true(path_end_m(railway_of(&crowded)->duties.items[0].path) < LINKS * LINK_M * 0.6);
    game_reload(&crowded);
    assert_near(run_to_b(crowded.sim), run_to_b(alone.sim), 1);
    game_close(&alone);
    game_close(&crowded);
}

TEST(a_train_waits_for_a_busy_router_and_is_not_taken_to_be_parked) {
    Game game = game_of(chain(0));
    game_step(&game);
    railway_of(&game)->router->effort = 26000000; // 144 s at 3,000 legs a tick
    game_do(&game, "service T B");
    game_run(&game, 130);
    game_reload(&game);
    game_do(&game, "why T");
    assert_contains(game_text(&game, "why"), "yet to be worked out");
    assert_false(railway_of(&game)->duties.items[0].dispatch.parked);
    game_run(&game, 30);
    assert_true(game_speed_mps(&game, "T") > 1);
    game_close(&game);
}

// T2 comes after T1 has planned, and makes the direct line dearer than one that is 8 km longer.
TEST(a_train_that_is_held_up_does_not_go_far_out_of_its_way) {
    Game game = game_open(
        "railhead: 1\n"
        "tracks:\n"
        "  - {id: west, points: [[0, 0], [1000, 0]]}\n"
        "  - {id: bay, points: [[0, 6], [940, 6], [1000, 0]]}\n"
        "  - {id: neck, points: [[1000, 0], [1100, 0]]}\n"
        "  - {id: direct, points: [[1100, 0], [5000, 0]]}\n"
        "  - {id: round, points: [[1100, 0], [1300, 10], [1700, 150], [2000, 700], [2000, 4500],\n"
        "      [4100, 4500], [4100, 700], [4400, 150], [4800, 10], [5000, 0]]}\n"
        "  - {id: east, points: [[5000, 0], [6000, 0]]}\n"
        "stations:\n"
        "  - {id: A, platforms: [{track: bay, from_m: 100, to_m: 300}]}\n"
        "  - {id: B, platforms: [{track: east, from_m: 700, to_m: 900}]}\n"
        "trains: [{id: T1, consist: [diesel], track: west, at_m: 100, service: {stops: [B]}}]\n");
    game_run(&game, 1);
    game_do(&game, "spawn direct 3500 diesel");
    game_do(&game, "hold T2 on");
    game_do(&game, "service T2 A");
    game_run(&game, 100);
    game_do(&game, "hold T2 off");
    game_run_until_arrivals(&game, 2, 1500);
    assert_near(game_train(&game, "T1")->odometer_m, 5900 - 100, 1);
    game_close(&game);
}

static bool reloads(const Game *game) {
    Reel reel = {0};
    Error error;
    Archive *archive = archive_writer(&reel);
    sim_save(game->sim, archive);
    archive_close(archive, &error);
    archive = archive_reader(&reel, true);
    Sim *sim = sim_load(game->world, archive);
    const bool sound = archive_close(archive, &error);
    if (sim != NULL) {
        sim_free(sim);
    }
    ARRAY_FREE(&reel);
    return sound;
}

TEST(a_plan_that_is_cut_a_hair_beyond_its_turn_does_not_double_back) {
    Game game = game_open(
        "railhead: 1\ntracks: [{id: line, points: [[0, 0], [2000, 0]]}]\n"
        "stations: [{id: A, platforms: [{track: line, from_m: 100, to_m: 300}]}]\n"
        "trains: [{id: T, consist: [diesel], track: line, at_m: 1000, service: {stops: [A]}}]\n");
    Path *path = duty_of(game.sim->railway, game_train(&game, "T")->id)->path;
    const LegId facing = path->spans.items[0].leg;
    assert_true(path->halts.items[0].turn);
    path_cut(railway_paths(game.sim->railway), path, path->halts.items[0].at_m + PATH_SLOP_M / 2);
    assert_false(path->halts.items[0].turn);
    assert_true(ID_EQUAL(ARRAY_LAST(&path->spans).leg, facing));
    game_free(&game);
}

TEST(a_saved_plan_with_a_timer_that_is_no_number_is_refused) {
    Game game = game_of(chain(0));
    Duty *duty = &railway_of(&game)->duties.items[0];
    double *const timers[] = {&duty->dispatch.wait.retry_s, &duty->seen.moved_s,
                              &duty->journey.depart_s, &duty->journey.service.dwell_s,
                              &duty->seen.attended_s};
    assert_true(reloads(&game));
    for (uint32_t i = 0; i < COUNT_OF(timers); i++) {
        const double usual = *timers[i];
        *timers[i] = NAN;
        assert_false(reloads(&game));
        *timers[i] = usual;
    }
    game_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_place_out_of_reach_needs_no_search),
        cmocka_unit_test(a_search_does_not_follow_plain_line_far_past_its_goal),
        cmocka_unit_test(a_route_that_is_planned_a_stretch_at_a_time_is_run_as_fast),
        cmocka_unit_test(a_train_waits_for_a_busy_router_and_is_not_taken_to_be_parked),
        cmocka_unit_test(a_train_that_is_held_up_does_not_go_far_out_of_its_way),
        cmocka_unit_test(a_plan_that_is_cut_a_hair_beyond_its_turn_does_not_double_back),
        cmocka_unit_test(a_saved_plan_with_a_timer_that_is_no_number_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
