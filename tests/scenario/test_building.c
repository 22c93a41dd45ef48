// Edits among running trains, on the simulation alone.
#include "support/check.h"
#include "support/town.h"
#include "support/worlds.h"
#include "track/match.h"
#include "world/succession.h"

static Vec3 end_of(const Game *game, const char *run) {
    return pose_on(game->world, run, run_named(game->world, run)->length_m).at;
}

TEST(a_piece_goes_on_from_a_named_end_or_from_its_builders_last) {
    Game game = game_open(TOWN);
    game_do(&game, "build pieces {id: spur, kind: straight, from: east.end, length_m: 200}");
    assert_contains(town_news(&game), "tracks added: spur");
    assert_near(end_of(&game, "spur").x, 6200, 1e-9);
    game_do(&game, "build pieces {id: W, kind: turnout, turn: left, length_m: 40}");
    game_do(&game, "build pieces {id: bend, kind: arc, from: W, turn: right, radius_m: 100, "
                   "angle_deg: 90}");
    assert_near(end_of(&game, "bend").x, 6340, 1e-6);
    assert_near(end_of(&game, "bend").y, -100, 1e-6);

    // Neither replacing a piece nor demolishing it moves those that were laid from it.
    game_do(&game, "build pieces {id: spur, kind: straight, from: east.end, length_m: 100}");
    assert_near(end_of(&game, "spur").x, 6100, 1e-9);
    game_do(&game, "demolish pieces W");
    assert_false(town_has_track(&game, "W.branch"));
    assert_near(end_of(&game, "bend").x, 6340, 1e-6);
    game_close(&game);
}

TEST(a_loop_branches_off_a_line_and_leaves_what_stands_there_in_its_place) {
    Game game = game_open(TOWN);
    game_do(&game, "build signals {id: X, track: far, at_m: 3000}");
    game_do(&game, "build stations {id: D, platforms: [{track: far, from_m: 1900, to_m: 2400}]}");
    game_run(&game, 30);
    game_do(&game, "build pieces {id: out, kind: arc, turn: left, radius_m: 500, angle_deg: 10, "
                   "from: {track: far, at_m: 2000}}");
    assert_near(end_of(&game, "out").x, 2000 + 500 * sin(10 * RAD_PER_DEG), 1e-6);
    game_do(&game,
            "build pieces {kind: connector, to: {track: rest_3, at_m: 700, facing: backward}}");
    assert_near(end_of(&game, "far").x, 2000, 1e-9);
    assert_near(end_of(&game, "rest_3").x, 2700, 1e-9);
    const Track *track = game.world->track;
    assert_int_equal(track_junction(track, run_named(game.world, "rest_3")->ends[1])->kind,
                     JUNCTION_TURNOUT);
    assert_string_equal(game.world->signals.items[0].name, "X");
    assert_near(cursor_pose(track, NULL, game.world->signals.items[0].place).at.x, 3000, 1e-9);
    const Platform *kept =
        world_station(game.world, world_find_station(game.world, "D"))->platforms.items;
    assert_string_equal(track_run(track, kept->run)->name, "rest_3");
    assert_near(kept->to_m - kept->from_m, 400, 1e-9);
    game_do(&game, "undo");
    game_do(&game, "undo");
    assert_near(run_named(game.world, "far")->length_m, 9000, 1e-9);
    game_close(&game);
}

TEST(a_curve_that_is_branched_off_anywhere_keeps_its_line) {
    for (uint32_t at_m = 2; at_m < 470; at_m += 13) {
        Game game = game_of(load_world("sandbox", NULL, NULL, &(Error){0}));
        game_do(&game,
                "build pieces {id: bend, kind: arc, turn: left, radius_m: 300, angle_deg: 90}");
        char *line = text_format("build pieces {id: off, kind: straight, length_m: 100, "
                                 "from: {track: bend, at_m: %u}}",
                                 at_m);
        game_do(&game, line);
        free(line);
        assert_near(end_of(&game, "off").x, 300 * sin(at_m / 300.0) + 100 * cos(at_m / 300.0),
                    0.01);
        const double rest_m = run_named(game.world, "rest_2")->length_m;
        for (uint32_t along_m = 0; along_m < 471; along_m++) {
            const Vec3 at = along_m < at_m ? pose_on(game.world, "bend", along_m).at
                                           : pose_on(game.world, "rest_2", along_m - at_m).at;
            assert_near(hypot(at.x, at.y - 300), 300, 0.01);
        }
        assert_near(at_m + rest_m, 150 * PI, 0.01);
        game_close(&game);
    }
}

TEST(an_oval_is_built_from_nothing_and_a_train_runs_round_it) {
    Game game = game_of(load_world("sandbox", NULL, NULL, &(Error){0}));
    game_do(&game, "appear");
    game_run(&game, 1);
    game_do(&game, "build pieces {id: near, kind: straight, length_m: 300}");
    game_do(&game, "build pieces {kind: arc, turn: left, radius_m: 200, angle_deg: 180}");
    game_do(&game, "build pieces {id: back, kind: straight, length_m: 300}");
    game_do(&game, "build pieces {kind: connector, to: near.start}");
    assert_near(game.world->track->length_m, 600 + 400 * PI, 0.01);
    game_do(&game, "build stations {id: A, platforms: [{track: near}]}");
    game_do(&game, "build stations {id: B, platforms: [{track: back}]}");
    game_do(&game, "spawn near 100 multiple_unit");
    game_do(&game, "service T1 B A");
    game_run_until_arrivals(&game, 3, 900);
    game_close(&game);
}

TEST(a_train_that_an_edit_does_not_concern_runs_exactly_as_without_it) {
    Game built = game_open(TOWN);
    Game left = game_open(TOWN);
    static const char *const edits[] = {
        "demolish tracks yard", "build signals {id: X, track: mid, at_m: 600}",
        "build pieces {id: spur, kind: straight, from: east.end, length_m: 200}", "undo",
        "terrain raise 500 900 100 5"};
    for (uint32_t i = 0; i < COUNT_OF(edits); i++) {
        game_run(&built, 20);
        game_run(&left, 20);
        game_do(&built, edits[i]);
        assert_near(game_train(&built, "T2")->travel_m, game_train(&left, "T2")->travel_m, 0);
        assert_near(game_train(&built, "T1")->travel_m, game_train(&left, "T1")->travel_m, 0);
    }
    assert_true(game_speed_mps(&built, "T2") > 20);
    game_run_until_arrivals(&built, 3, 1800);
    game_close(&built);
    game_close(&left);
}

TEST(track_that_a_train_covers_or_holds_is_refused_with_its_name) {
    Game game = game_open(TOWN);
    game_refuse(&game, "demolish tracks west", "track_occupied", "T1");
    game_refuse(&game, "build tracks {id: west, points: [[0, 3], [2000, 0]]}", "track_occupied",
                "T1");
    game_refuse(&game, "build stock {id: coach, like: coach, mass_t: 1}", "stock_in_use", "T1");
    game_refuse(&game, "demolish stock diesel", "stock_in_use", "T1");
    while (game_front(&game, "T1").x < 2700) {
        game_step(&game);
    }
    game_refuse(&game, "demolish tracks mid", "track_reserved", "T1");
    game_refuse(&game, "build tracks {id: mid, points: [[2800, 0], [4000, 0]], speed_limit_kmh: 5}",
                "track_reserved", "T1");
    game_do(&game, "demolish tracks west");
    assert_contains(town_news(&game), "stations removed: A");
    assert_contains(town_news(&game), "train T1 has lost a stop");
    game_run_until_arrivals(&game, 2, 900);
    game_close(&game);
}

TEST(a_turned_deck_is_not_replaced_under_an_engine) {
    Game game = game_open("railhead: 1\npieces:\n"
                          "  - {id: road, kind: straight, at: [0, 0], length_m: 100}\n"
                          "  - {id: table, kind: turntable, from: road.end, length_m: 22}\n"
                          "  - {id: shed, kind: straight, from: table.45, length_m: 40}\n");
    game_do(&game, "switch table shed");
    game_run(&game, 60);
    game_do(&game, "spawn table 16 shunter");
    game_refuse(&game, "build tracks {id: table, points: [[100, 0], [122, 0]]}", "track_occupied",
                "T1");
    game_close(&game);
}

TEST(a_track_is_divided_under_a_moving_train) {
    Game game = game_open(TOWN);
    game_run(&game, 60);
    const Vec2 before = game_front(&game, "T2");
    const double speed_mps = game_speed_mps(&game, "T2");
    game_do(&game, "build tracks {id: far, points: [[0, 900], [8500, 900]]}");
    assert_near(vec2_distance(game_front(&game, "T2"), before), 0, 1e-6);
    game_run(&game, 5);
    assert_true(game_speed_mps(&game, "T2") >= speed_mps - 0.01);
    game_run_until_arrivals(&game, 2, 900);
    game_close(&game);
}

TEST(of_two_branches_that_begin_as_one_a_train_keeps_its_own) {
    Game game = game_open(TOWN);
    game_do(&game, "build pieces {id: stub, kind: straight, from: mid.start, length_m: 10}");
    const Track *track = game.world->track;
    Trail old = {.front_m = 25, .length_m = 33};
    ARRAY_PUSH(&old.legs, leg_of(track_find_run(track, "mid"), FORWARD));
    ARRAY_PUSH(&old.legs, leg_of(track_find_run(track, "stub"), BACKWARD));
    Trail laid = {0};
    for (uint32_t end = 0; end < 2; end++) {
        match_trail(&laid, track, &old, track, SUCCESSION_REACH_M);
        assert_int_equal(laid.legs.count, 2);
        assert_memory_equal(laid.legs.items, old.legs.items, 2 * sizeof(LegId));
        trail_reverse(&old, track);
    }
    trail_free(&laid);
    trail_free(&old);
    game_close(&game);
}

TEST(a_siding_off_a_timetabled_tramway_is_a_tramway_with_no_signals) {
    Game game = game_open(
        "railhead: 1\n"
        "tracks: [{id: street, points: [[0, 0], [2000, 0]], use: tram, gauge_mm: 1000}]\n"
        "stations:\n"
        "  - {id: A, platforms: [{track: street, from_m: 100, to_m: 150}]}\n"
        "  - {id: B, platforms: [{track: street, from_m: 1800, to_m: 1850}]}\n"
        "lines: [{id: T, kind: tram, trips: [{stops: [{station: A, depart: '12:00'},\n"
        "                                             {station: B, arrive: '12:05'}]}]}]\n");
    game_do(&game, "build pieces {kind: arc, turn: left, radius_m: 100, angle_deg: 30, "
                   "from: {track: street, at_m: 900}}");
    game_do(&game, "build pieces {id: depot, kind: straight, length_m: 300}");
    assert_int_equal(run_named(game.world, "depot")->traits.kind, TRACK_TRAM);
    assert_int_equal(run_named(game.world, "depot")->traits.gauge_mm, 1000);
    assert_int_equal(game.world->signals.count, 0);
    game_do(&game, "build pieces {id: apart, kind: straight, at: [0, 500], length_m: 300}");
    assert_int_equal(run_named(game.world, "apart")->traits.kind, TRACK_RAIL);
    game_close(&game);
}

TEST(a_train_with_no_route_takes_new_track) {
    Game game = game_open(TOWN);
    game_do(&game, "remove T2");
    game_do(&game, "demolish tracks mid");
    game_do(&game, "service T1 B");
    game_run(&game, 120);
    assert_true(game_front(&game, "T1").x < 500);
    game_do(&game, "build pieces {id: link, kind: connector, from: main.end, to: east.start}");
    game_run_until_arrivals(&game, 1, 900);
    assert_near(game_front(&game, "T1").x, 5900, 5);
    game_close(&game);
}

TEST(two_dead_ends_do_not_become_a_junction_ahead_of_a_moving_train) {
    Game game = game_open(TOWN);
    game_do(&game, "remove T1");
    game_do(&game, "demolish tracks mid");
    game_do(&game, "spawn main 600 diesel");
    char *take =
        text_format("take %s", json_string_value(json_object_get(game.reply, "new_train")));
    game_do(&game, take);
    free(take);
    game_do(&game, "speed 30");
    game_run(&game, 15);
    game_refuse(&game, "undo", "track_reserved", "");
    game_do(&game, "speed 0");
    game_run(&game, 60);
    game_do(&game, "undo");
    game_close(&game);
}

TEST(no_track_is_laid_on_top_of_another) {
    Game game = game_open(TOWN);
    game_refuse(&game, "build pieces {kind: straight, from: west.end, length_m: 800}", "no_fit",
                "main");
    game_refuse(&game, "build pieces {kind: turntable, from: {track: main, at_m: 700}}", "no_fit",
                "pit");
    game_close(&game);
}

// Two like trains, each 1 km from where their lines cross.
static uint64_t overlaps_at_crossing(const char *in_file, const char *edit) {
    Game game = game_open("railhead: 1\ntracks:\n  - {id: a, points: [[-1200, 0], [1200, 0]]}\n%s",
                          in_file);
    game_do(&game, edit);
    game_do(&game, "build stations {id: A, platforms: [{track: a, from_m: 2200}]}");
    game_do(&game, "build stations {id: B, platforms: [{track: b, from_m: 2200}]}");
    game_do(&game, "spawn a 200 diesel coach coach");
    game_do(&game, "spawn b 200 diesel coach coach");
    game_do(&game, "service T1 A");
    game_do(&game, "service T2 B");
    game_run_until_arrivals(&game, 2, 900);
    const uint64_t overlaps = referee_unconnected_overlaps(game.referee);
    game_close(&game);
    return overlaps;
}

TEST(trains_take_turns_where_built_track_crosses_but_not_on_a_flyover_of_the_file) {
#define ACROSS "{id: b, points: [[0, -1200], [0, 1200]]}"
    assert_int_equal(overlaps_at_crossing("", "build tracks " ACROSS), 0);
    assert_true(overlaps_at_crossing("  - " ACROSS "\n",
                                     "build tracks {id: c, points: [[50, 50], [90, 90]]}") > 0);
}

TEST(tracks_that_have_lost_their_turnout_still_foul_one_another) {
    Game game = game_open(TOWN);
    game_do(&game, "remove T1");
    game_do(&game, "demolish tracks west");
    game_do(&game, "spawn main 25 diesel");
    assert_false(game_try(&game, "spawn loop 25 diesel"));
    game_close(&game);
}

TEST(undo_does_not_move_what_another_has_laid_since) {
    Game game = game_open(TOWN);
    const Actor ada = game.actor;
    game_do(&game, "build pieces {id: a, kind: straight, from: east.end, length_m: 50}");
    game_do(&game, "build pieces {id: a, kind: straight, from: east.end, length_m: 80}");
    game.actor = (Actor){{2}, "bob", ROLE_BUILDER};
    game_do(&game, "build pieces {id: b, kind: straight, from: a.end, length_m: 50}");
    game.actor = ada;
    game_refuse(&game, "undo", "edit_needed", "bob");
    assert_near(end_of(&game, "b").x, 6130, 1e-9);
    game_close(&game);
}

TEST(undo_and_redo_are_each_builders_own) {
    Game game = game_open(TOWN);
    const Actor ada = game.actor;
    const Actor bob = {{2}, "bob", ROLE_BUILDER};
    game_refuse(&game, "undo", "nothing_to_undo", "");
    game_do(&game, "build pieces {id: a, kind: straight, from: east.end, length_m: 50}");
    game.actor = bob;
    game_do(&game, "build pieces {id: b, kind: straight, from: a.end, length_m: 50}");
    game.actor = ada;
    game_refuse(&game, "undo", "edit_needed", "bob");
    game.actor = bob;
    game_do(&game, "undo");
    assert_true(town_has_track(&game, "a") && !town_has_track(&game, "b"));
    game_do(&game, "redo");
    assert_true(town_has_track(&game, "b"));
    game_do(&game, "undo");
    game_do(&game, "build scenery {kind: tree, at: [0, 50]}");
    game_refuse(&game, "redo", "nothing_to_redo", "");
    game_refuse(&game, "reload", "not_allowed", "admin");
    game.actor.role = ROLE_DISPATCHER;
    game_refuse(&game, "undo", "not_allowed", "builder");
    game_close(&game);
}

TEST(what_stands_on_a_track_goes_and_comes_back_with_it) {
    Game game = game_open(TOWN);
    game_do(&game, "build signals {id: X, track: yard, at_m: 200}");
    game_do(&game, "build stations {id: Y, platforms: [{track: yard}, {track: loop}]}");
    game_do(&game, "demolish tracks yard");
    assert_contains(town_news(&game), "no longer applies: build signals {id: X");
    game_refuse(&game, "why X", "no_such_train", "X");
    const World *world = game.world;
    assert_int_equal(world_station(world, world_find_station(world, "Y"))->platforms.count, 1);
    game_do(&game, "undo");
    game_do(&game, "why X");
    game_close(&game);
}

static const char *stops_of(const Game *game, const char *train) {
    static char names[8];
    const Stops *stops =
        &railway_service(sim_railway(game->sim), game_train(game, train)->id)->stops;
    for (uint32_t i = 0; i <= stops->count; i++) {
        names[i] =
            (char)(i < stops->count ? world_station(game->world, stops->items[i])->name[0] : 0);
    }
    return names;
}

TEST(a_service_gets_its_stops_back_with_their_stations_in_any_order) {
    Game game = game_open(TOWN);
    const Actor ada = game.actor;
    const Actor bob = {{2}, "bob", ROLE_BUILDER};
    game_do(&game, "build stations {id: M, platforms: [{track: mid, to_m: 300}]}");
    game_do(&game, "service T1 M B M A");
    game_run(&game, 30);
    game_do(&game, "demolish stations M");
    game.actor = bob;
    game_do(&game, "demolish stations B");
    assert_string_equal(stops_of(&game, "T1"), "A");
    game_upgrade(&game);
    game.actor = ada;
    game_do(&game, "undo");
    assert_contains(town_news(&game), "train T1 has a stop of its service back");
    assert_string_equal(stops_of(&game, "T1"), "MMA");
    game.actor = bob;
    game_do(&game, "undo");
    assert_string_equal(stops_of(&game, "T1"), "MBMA");
    game_run_until_arrivals(&game, 1, 900);
    assert_near(game_front(&game, "T1").x, 3100, 1);

    game_do(&game, "redo");
    game_do(&game, "service T1 A");
    game_do(&game, "undo");
    assert_string_equal(stops_of(&game, "T1"), "A");
    game_close(&game);
}

TEST(junctions_and_signals_keep_their_numbers) {
    Game game = game_open(TOWN);
    game_do(&game, "remove T1");
    const World *first = world_share(game.world);
    static const char *const edits[] = {"demolish tracks west", "demolish tracks loop",
                                        "demolish tracks main",
                                        "build tracks {id: n, points: [[6000, 0], [6300, 20]]}",
                                        "build tracks {id: s, points: [[6000, 0], [6300, 0]]}"};
    for (uint32_t i = 0; i < COUNT_OF(edits); i++) {
        game_do(&game, edits[i]);
        assert_named_as_before(game.world, first);
        game_do(&game, "switch J3 yard");
    }
    game_do(&game, "switch J4 n");
    world_free(first);
    game_close(&game);
}

TEST(an_absurd_entry_gets_a_named_error_and_changes_nothing) {
    static const char *const cases[][3] = {
        {"build pieces spur", "bad_value", "braces"},
        {"build pieces {id: a", "bad_syntax", "pieces:"},
        {"build pieces {id: a, kind: straight, length_m: 9}", "missing_key", "`from` or `at`"},
        {"build pieces {kind: straight, from: nowhere, length_m: 9}", "unknown_name", "nowhere"},
        {"build pieces {kind: straight, from: east, length_m: 30000}", "too_large", "20 km"},
        {"build pieces {kind: straight, from: east, length_m: 9, rise_m: 9}", "too_steep", "25%"},
        {"build tracks {id: a, points: [[2e6, 0], [2000100, 0]]}", "out_of_range", "1000 km"},
        {"build tracks {id: a, points: [[0, 50], [90, 50], [10, 50]]}", "bad_track",
         "doubles back"},
        {"build junctions {at: [77, 77], id: K}", "bad_junction", "no track ends"},
        {"build signals {id: a, track: west, at_m: 9000}", "out_of_range", "off the end"},
        {"build stations {id: a, platforms: [{track: west}, {track: no}]}", "unknown_name", "no"},
        {"build scenery {kind: tree, at: [0, 0], count: 99999}", "out_of_range", "2000"},
        {"build stock {include: other.yaml}", "not_allowed", "include"},
        {"demolish tracks nowhere", "unknown_name", "nowhere"},
        {"demolish signals S1", "unknown_name", "server places"},
    };
    Game game = game_open(TOWN);
    const uint64_t hash = sim_hash(game.sim);
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        game_refuse(&game, cases[i][0], cases[i][1], cases[i][2]);
    }
    assert_int_equal(sim_hash(game.sim), hash);
    assert_null(game.world->edition.base);
    game_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piece_goes_on_from_a_named_end_or_from_its_builders_last),
        cmocka_unit_test(an_oval_is_built_from_nothing_and_a_train_runs_round_it),
        cmocka_unit_test(a_train_that_an_edit_does_not_concern_runs_exactly_as_without_it),
        cmocka_unit_test(track_that_a_train_covers_or_holds_is_refused_with_its_name),
        cmocka_unit_test(a_turned_deck_is_not_replaced_under_an_engine),
        cmocka_unit_test(a_track_is_divided_under_a_moving_train),
        cmocka_unit_test(of_two_branches_that_begin_as_one_a_train_keeps_its_own),
        cmocka_unit_test(a_siding_off_a_timetabled_tramway_is_a_tramway_with_no_signals),
        cmocka_unit_test(a_train_with_no_route_takes_new_track),
        cmocka_unit_test(undo_and_redo_are_each_builders_own),
        cmocka_unit_test(what_stands_on_a_track_goes_and_comes_back_with_it),
        cmocka_unit_test(junctions_and_signals_keep_their_numbers),
        cmocka_unit_test(a_loop_branches_off_a_line_and_leaves_what_stands_there_in_its_place),
        cmocka_unit_test(a_curve_that_is_branched_off_anywhere_keeps_its_line),
        cmocka_unit_test(two_dead_ends_do_not_become_a_junction_ahead_of_a_moving_train),
        cmocka_unit_test(no_track_is_laid_on_top_of_another),
        cmocka_unit_test(undo_does_not_move_what_another_has_laid_since),
        cmocka_unit_test(an_absurd_entry_gets_a_named_error_and_changes_nothing),
        cmocka_unit_test(
            trains_take_turns_where_built_track_crosses_but_not_on_a_flyover_of_the_file),
        cmocka_unit_test(tracks_that_have_lost_their_turnout_still_foul_one_another),
        cmocka_unit_test(a_service_gets_its_stops_back_with_their_stations_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
