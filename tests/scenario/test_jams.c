// Trains that have been put where the rules of dispatch would never have let them get, and track
// that is closer than its junctions say.
#include "support/check.h"
#include "support/traffic.h"

// Single track from A to B, with one siding near B and a platform for one train at each end.
static Game line_with(const char *trains) {
    return game_open("railhead: 1\n"
                     "tracks:\n"
                     "  - {id: line, points: [[0, 0], [3000, 0]]}\n"
                     "  - {id: east, points: [[3000, 0], [3600, 0]]}\n"
                     "  - {id: siding, points: [[3000, 0], [3060, 6], [3600, 6]]}\n"
                     "  - {id: island, points: [[0, 900], [500, 900]]}\n"
                     "stations:\n"
                     "  - {id: A, platforms: [{track: line, from_m: 10, to_m: 200}]}\n"
                     "  - {id: B, platforms: [{track: east, from_m: 400, to_m: 590}]}\n"
                     "  - {id: Far, platforms: [{track: island, from_m: 100, to_m: 400}]}\n"
                     "trains:\n%s",
                     trains);
}

#define TRAIN(id, at, facing, stops)                                                        \
    "  - {id: " id ", consist: [diesel, van], track: line, at_m: " #at ", facing: " #facing \
    ", service: {stops: [" stops "], repeat: true, dwell_s: 10}}\n"

// Closes the game.
static void assert_all_arrive(Game game, double limit_s) {
    game_run(&game, 10);
    while (!traffic_all_arrived_since(&game, 0) && sim_time_s(game.sim) < limit_s) {
        game_run(&game, 10);
    }
    assert_true(traffic_all_arrived_since(&game, 0));
    game_close(&game);
}

// The three have to back out to the siding, last one first, before T1 can go anywhere.
TEST(a_queue_backs_out_for_the_train_that_it_faces) {
    Game game =
        line_with(TRAIN("T1", 900, forward, "B, A") TRAIN("T2", 1200, backward, "A, B")
                      TRAIN("T3", 1500, backward, "A, B") TRAIN("T4", 1800, backward, "A, B"));
    while (!traffic_all_arrived_since(&game, 0) && sim_time_s(game.sim) < 7200) {
        game_run(&game, 10);
    }
    assert_true(traffic_all_arrived_since(&game, 0));
    assert_int_equal(game.counts[EVENT_DEADLOCK], 0);
    game_close(&game);
}

// B's platform lies wholly within the turnout's fouling zone, and so in no slot of the board.
TEST(a_jam_is_cleared_for_a_stop_beyond_the_last_plain_line) {
    Game game = game_open("railhead: 1\ntracks:\n"
                          "  - {id: line, points: [[0, 0], [3000, 0]]}\n"
                          "  - {id: stub, points: [[3000, 0], [3030, 0]]}\n"
                          "  - {id: siding, points: [[3000, 0], [3060, 6], [3600, 6]]}\n"
                          "stations:\n"
                          "  - {id: A, platforms: [{track: line, from_m: 10, to_m: 200}]}\n"
                          "  - {id: B, platforms: [{track: stub}]}\n"
                          "trains:\n" TRAIN("T1", 900, forward, "B, A")
                              TRAIN("T2", 1200, backward, "A, B"));
    assert_all_arrive(game, 3600);
}

// The only way between the line and the yard is by a neck too short for either train, which must
// draw up over the turnout at its end.
TEST(a_jam_is_cleared_by_reversing_over_a_switch) {
    Game game = game_open("railhead: 1\ntracks:\n"
                          "  - {id: west, points: [[0, 0], [2000, 0]]}\n"
                          "  - {id: line, points: [[2000, 0], [3000, 0]]}\n"
                          "  - {id: siding, points: [[2000, 0], [1940, 6], [1700, 6]]}\n"
                          "  - {id: yard, points: [[3000, 0], [2940, -6], [2800, -6]]}\n"
                          "  - {id: neck, points: [[3000, 0], [3060, 0]]}\n"
                          "  - {id: left, points: [[3060, 0], [3090, 2]]}\n"
                          "  - {id: right, points: [[3060, 0], [3090, 0]]}\n"
                          "stations:\n"
                          "  - {id: A, platforms: [{track: west, from_m: 10, to_m: 200}]}\n"
                          "  - {id: B, platforms: [{track: yard, from_m: 90}]}\n"
                          "trains:\n"
                          "  - {id: T1, consist: [diesel, coach, coach], track: line, at_m: 800,\n"
                          "     service: {stops: [B, A], repeat: true}}\n"
                          "  - {id: T2, consist: [diesel, coach, coach], track: yard, at_m: 190,\n"
                          "     service: {stops: [A, B], repeat: true}}\n");
    assert_all_arrive(game, 3600);
}

// T2 has to back along the platform track, which is all that is two-way of a long line.
TEST(a_train_backs_away_as_far_as_its_track_is_two_way) {
    Game game = game_open("railhead: 1\ntracks:\n"
                          "  - {id: inward, points: [[-4000, 0], [0, 0]], one_way: true}\n"
                          "  - {id: platform, points: [[0, 0], [1000, 0]]}\n"
                          "  - {id: east, points: [[1000, 0], [2000, 0]], one_way: true}\n"
                          "stations:\n"
                          "  - {id: A, platforms: [{track: platform, from_m: 500, to_m: 700}]}\n"
                          "  - {id: B, platforms: [{track: east, from_m: 700, to_m: 900}]}\n"
                          "trains:\n"
                          "  - {id: T1, consist: [diesel, van], track: platform, at_m: 950,\n"
                          "     facing: backward, service: {stops: [A, B]}}\n"
                          "  - {id: T2, consist: [diesel, van], track: platform, at_m: 900,\n"
                          "     service: {stops: [B]}}\n");
    game_run_until_arrivals(&game, 1, 900);
    assert_near(game_front(&game, "T1").x, 500, 3);
    game_close(&game);
}

#define FOR_A(id, consist, track, at)                                                     \
    "  - {id: " id ", consist: [" consist "], track: " #track ", at_m: " #at ", facing: " \
    "backward, service: {stops: [A, C], repeat: true}}\n"
#define LONG "diesel, coach, coach, coach"

// Seven have to back away, the last first and far enough for the rest. The search for that leaves
// the router in debt, so none of them can be planned onward at once.
TEST(a_long_queue_for_a_dead_end_lets_out_the_train_that_is_in_it) {
    Game game =
        game_open("railhead: 1\nphysics: arcade\ntracks:\n"
                  "  - {id: west, points: [[0, 0], [900, 0]]}\n"
                  "  - {id: main, points: [[900, 0], [1300, 0]]}\n"
                  "  - {id: loop, points: [[900, 0], [960, 5], [1240, 5], [1300, 0]]}\n"
                  "  - {id: middle, points: [[1300, 0], [1600, 0]]}\n"
                  "  - {id: east, points: [[1600, 0], [2400, 0]]}\n"
                  "  - {id: branch, points: [[1600, 0], [1750, -12], [2300, -150]]}\n"
                  "stations:\n"
                  "  - {id: A, platforms: [{track: west, from_m: 50, to_m: 200}]}\n"
                  "  - {id: C, platforms: [{track: east, from_m: 600, to_m: 750}]}\n"
                  "trains:\n"
                  "  - {id: T1, consist: [diesel, coach], track: west, at_m: 100,\n"
                  "     service: {stops: [C, A], repeat: true}}\n" FOR_A("T2", LONG, west, 560)
                      FOR_A("T3", LONG, west, 680) FOR_A("T4", "diesel, coach", west, 800)
                          FOR_A("T5", "diesel", main, 60) FOR_A("T6", "diesel", loop, 60)
                              FOR_A("T7", "diesel", main, 300) FOR_A("T8", LONG, west, 440));
    assert_all_arrive(game, 5400);
}

// A stem that forks into two stubs, each with a platform.
static Game fork_with(const char *trains) {
    return game_open("railhead: 1\nphysics: arcade\ntracks:\n"
                     "  - {id: stem, points: [[-950, 0], [0, 0]]}\n"
                     "  - {id: far, points: [[-3000, 0], [-950, 0]]}\n"
                     "  - {id: a, points: [[0, 0], [60, 6], [335, 6]]}\n"
                     "  - {id: b, points: [[0, 0], [400, 0]]}\n"
                     "stations:\n"
                     "  - {id: A, platforms: [{track: a, from_m: 100}]}\n"
                     "  - {id: B, platforms: [{track: b, from_m: 100}]}\n"
                     "  - {id: C, platforms: [{track: far, to_m: 300}]}\n"
                     "  - {id: D, platforms: [{track: far, from_m: 500, to_m: 800}]}\n"
                     "trains:\n%s",
                     trains);
}

#define ON_FORK(id, consist, track, at)                                           \
    "  - {id: " id ", consist: [" consist "], track: " #track ", at_m: " #at ", " \
    "service: {stops: [A, B], repeat: true}}\n"
#define HEAVY "diesel, {stock: hopper, count: 7}"

// The others would pass one another by backing it away again and again.
TEST(the_last_in_a_queue_is_not_set_back_for_ever) {
    assert_all_arrive(fork_with(ON_FORK("T1", "multiple_unit", a, 300)
                                    ON_FORK("T2", "diesel", b, 300) ON_FORK("T3", HEAVY, stem, 800)
                                        ON_FORK("T4", "diesel", stem, 600)),
                      3600);
}

// T4 is far off, but on the board. With slots for it, neither stub would hold two trains.
TEST(short_trains_share_a_stub_that_holds_one_long_one) {
    assert_all_arrive(
        fork_with(ON_FORK("T1", "multiple_unit", a, 300) ON_FORK("T2", "multiple_unit", b, 300)
                      ON_FORK("T3", "diesel", stem,
                              800) "  - {id: T4, consist: [diesel, {stock: coach, count: 7}], "
                                   "track: far, at_m: 400,\n"
                                   "     service: {stops: [D, C], repeat: true}}\n"),
        3600);
}

// Neither can go on, since each stands foul of the other's way through the turnout.
TEST(two_trains_foul_of_one_junction_back_off) {
    Game game = line_with("  - {id: T1, consist: [diesel], track: east, at_m: 33, facing: "
                          "backward, service: {stops: [A]}}\n"
                          "  - {id: T2, consist: [diesel], track: siding, at_m: 33, facing: "
                          "backward, service: {stops: [A]}}\n");
    game_run_until_arrivals(&game, 2, 1500);
    assert_int_equal(game.counts[EVENT_DEADLOCK], 0);
    game_close(&game);
}

// Both stand within the turnout's fouling zone, buffer to buffer. T2 has to turn, and draw out.
TEST(a_train_turns_and_draws_out_of_a_junction_that_another_fouls) {
    Game game = line_with("  - {id: T1, consist: [shunter], track: east, at_m: 15, facing: "
                          "forward, service: {stops: [B]}}\n"
                          "  - {id: T2, consist: [shunter], track: east, at_m: 16, facing: "
                          "backward, service: {stops: [A]}}\n");
    game_run_until_arrivals(&game, 2, 3000);
    assert_int_equal(game.counts[EVENT_DEADLOCK], 0);
    game_close(&game);
}

// T2 stands close behind T1, and so is within the fouling zone of the turnout that T1 has to pass.
TEST(a_train_is_not_kept_from_a_junction_by_the_one_behind_it) {
    Game game =
        line_with("  - {id: T1, consist: [shunter], track: east, at_m: 8, facing: "
                  "backward, service: {stops: [A]}}\n"
                  "  - {id: T2, consist: [van], track: east, at_m: 20, facing: backward}\n");
    game_run_until_arrivals(&game, 1, 600);
    game_close(&game);
}

// T1 is over the points already, so it is let go on, and comes up against the side of T2.
TEST(a_train_that_stands_foul_backs_off_from_one_that_it_has_wedged) {
    Game game =
        line_with("  - {id: T1, consist: [shunter], track: east, at_m: 12, service: {stops: [B]}}\n"
                  "  - {id: T2, consist: [shunter], track: siding, at_m: 12.5, facing: "
                  "backward, service: {stops: [A]}}\n");
    game_run_until_arrivals(&game, 2, 1500);
    game_close(&game);
}

// The same, but T2 has no room until those behind it have gone back too.
TEST(a_queue_backs_off_with_a_train_that_has_wedged_another) {
    for (uint32_t gap_m = 15; gap_m <= 135; gap_m += 60) {
        char *trains = text_format(
            "  - {id: T1, consist: [shunter], track: east, at_m: 12, service: {stops: [B]}}\n"
            "  - {id: T2, consist: [shunter], track: siding, at_m: 12.5, facing: backward, "
            "service: {stops: [A]}}\n"
            "  - {id: T3, consist: [shunter], track: siding, at_m: %u, facing: backward, "
            "service: {stops: [A]}}\n"
            "  - {id: T4, consist: [shunter], track: siding, at_m: %u, facing: backward, "
            "service: {stops: [A]}}\n",
            12 + gap_m, 12 + 2 * gap_m);
        Game game = line_with(trains);
        game_run_until_arrivals(&game, 2, 1500);
        assert_near(game_front(&game, "T1").x, 3590, 1);
        game_close(&game);
        free(trains);
    }
}

// T2 cannot be moved, so it is T1 that gives up, and T1 that then says why.
TEST(a_train_creeps_up_to_a_wagon_that_stands_foul_and_backs_away) {
    Game game = line_with(
        "  - {id: T1, consist: [diesel, van], track: east, at_m: 2, service: {stops: [B]}}\n"
        "  - {id: T2, consist: [van], track: siding, at_m: 22, facing: backward}\n");
    game_run(&game, 200);
    assert_true(game_front(&game, "T1").x > 3010);
    game_run(&game, 600);
    assert_true(game_front(&game, "T1").x < 3000);
    game_do(&game, "why T1");
    assert_contains(game_text(&game, "why"), "T2");
    game_do(&game, "remove T2");
    game_run_until_arrivals(&game, 1, 1500);
    game_close(&game);
}

TEST(a_wagon_that_its_buffers_press_against_another_train_is_drawn_away) {
    Game game =
        line_with("  - {id: T1, consist: [hopper, multiple_unit], track: line, at_m: 2995}\n"
                  "  - {id: T2, consist: [van], track: siding, at_m: 22, facing: backward, "
                  "brakes: applied}\n"
                  "protection: false\nsignals: []\n");
    game_do(&game, "take T1");
    game_do(&game, "speed 4");
    game_run(&game, 90);
    const double caught_x = game_front(&game, "T1").x;
    assert_true(caught_x > 3010 && caught_x < 3030);
    game_do(&game, "speed -4");
    game_run(&game, 30);
    assert_true(game_front(&game, "T1").x < caught_x - 10);
    game_close(&game);
}

// The train holds track past its new stop, which it therefore finds on its own path.
TEST(a_new_service_is_planned_alike_after_a_save_and_load) {
    for (uint32_t after_s = 5; after_s < 100; after_s += 5) {
        Game games[2];
        for (uint32_t i = 0; i < COUNT_OF(games); i++) {
            games[i] = game_open(
                "railhead: 1\ntracks: [{id: line, points: [[0, 0], [3000.1, 7.7]]}]\nstations:\n"
                "  - {id: A, platforms: [{track: line, from_m: 900, to_m: 1111.1}]}\n"
                "  - {id: B, platforms: [{track: line, from_m: 2700}]}\n"
                "trains:\n" TRAIN("T1", 133.3, forward, "B, A"));
            game_run(&games[i], after_s);
            if (i == 1) {
                game_reload(&games[i]);
            }
            game_do(&games[i], "service T1 A B");
        }
        assert_int_equal(sim_hash(games[0].sim), sim_hash(games[1].sim));
        game_close(&games[0]);
        game_close(&games[1]);
    }
}

// T1 is past the points and may not go back over them, and T2 cannot be moved.
TEST(wedged_trains_that_have_no_room_are_reported) {
    Game game =
        line_with("  - {id: T1, consist: [shunter], track: east, at_m: 12, service: {stops: [B]}}\n"
                  "  - {id: T2, consist: [van], track: siding, at_m: 14, facing: backward}\n");
    game_run(&game, 1200);
    assert_int_equal(game.counts[EVENT_DEADLOCK], 1);
    assert_contains(json_string_value(json_object_get(game.last_event, "message")),
                    "caught on the side of T2");
    game_do(&game, "remove T2");
    game_run_until_arrivals(&game, 1, 1500);
    game_close(&game);
}

// T2 may not go back, and T1 can do so only onto one-way track that never leads to its stop.
TEST(a_wedged_train_backs_off_even_where_no_route_leads_on) {
    Game game = game_open(
        "railhead: 1\n"
        "tracks:\n"
        "  - {id: main, one_way: true, points: [[0, 0], [1000, 0]]}\n"
        "  - {id: side, points: [[1000, 0], [940, 6], [0, 6]]}\n"
        "  - {id: on, one_way: true, points: [[1000, 0], [4000, 0]]}\n"
        "stations:\n"
        "  - {id: A, platforms: [{track: side, from_m: 700, to_m: 900}]}\n"
        "  - {id: B, platforms: [{track: on, from_m: 2000, to_m: 2600}]}\n"
        "trains:\n"
        "  - {id: T1, consist: [diesel, van], track: side, at_m: 2, service: {stops: [A]}}\n"
        "  - {id: T2, consist: [shunter], track: main, at_m: 980, service: {stops: [B]}}\n");
    game_run(&game, 900);
    assert_true(game_front(&game, "T1").x > 1000);
    game_do(&game, "why T1");
    assert_contains(game_text(&game, "why"), "no route");
    game_do(&game, "remove T1");
    game_run_until_arrivals(&game, 1, 900);
    game_close(&game);
}

// Two one-way lines that join, so neither train may back away by itself.
TEST(trains_run_on_when_a_collision_at_a_junction_has_been_cleared) {
    for (uint32_t late_m = 0; late_m <= 60; late_m += 15) {
        Game game = game_open(
            "railhead: 1\nprotection: false\n"
            "tracks:\n"
            "  - {id: main, one_way: true, points: [[0, 0], [1000, 0]]}\n"
            "  - {id: side, one_way: true, points: [[0, 10], [900, 10], [1000, 0]]}\n"
            "  - {id: on, one_way: true, points: [[1000, 0], [4000, 0]]}\n"
            "stations:\n"
            "  - {id: B, platforms: [{track: on, from_m: 2000, to_m: 2600}]}\n"
            "trains:\n"
            "  - {id: T1, consist: [diesel, {stock: van, count: 8}], track: main, at_m: 950, "
            "speed_kmh: 60}\n"
            "  - {id: T2, consist: [diesel, van], track: side, at_m: %u, speed_kmh: 60}\n",
            950 - late_m);
        referee_spare_wrecks(game.referee);
        game_run(&game, 10);
        assert_int_equal(game.counts[EVENT_COLLISION], 1);
        game_do(&game, "rerail T1");
        game_do(&game, "rerail T2");
        game_do(&game, "service T1 B");
        game_do(&game, "service T2 B");
        game_run_until_arrivals(&game, 2, 900);
        assert_int_equal(game.counts[EVENT_COLLISION], 1);
        game_free(&game);
    }
}

TEST(a_jam_is_cleared_alike_after_a_save_and_load) {
    const char *trains = TRAIN("T1", 900, forward, "B, A") TRAIN("T2", 1200, backward, "A, B")
        TRAIN("T3", 1500, backward, "A, B");
    Game steady = line_with(trains);
    Game reloaded = line_with(trains);
    for (uint32_t i = 0; i < 200; i++) {
        game_run(&steady, 7.3);
        game_run(&reloaded, 7.3);
        game_reload(&reloaded);
        assert_true(sim_hash(steady.sim) == sim_hash(reloaded.sim));
    }
    assert_true(steady.counts[EVENT_ARRIVE] >= 3);
    game_close(&steady);
    game_close(&reloaded);
}

// Another version keeps the services and the dispatcher's work, and plans the rest afresh.
TEST(trains_run_on_from_a_save_of_another_version) {
    Game game = line_with(TRAIN("T1", 300, forward, "B, A"));
    game_do(&game, "signals");
    char *manual = text_format("auto %s off", game_text(&game, "signals.0.id"));
    game_run(&game, 60);
    game_do(&game, manual);
    game_upgrade(&game);
    assert_true(game_speed_mps(&game, "T1") > 10);
    game_do(&game, "signals");
    assert_near(game_number(&game, "signals.0.auto"), false, 0);
    assert_near(game_number(&game, "signals.1.auto"), true, 0);
    memcpy(strrchr(manual, ' '), " on", 4);
    game_do(&game, manual);
    game_run_until_arrivals(&game, 3, 1200);
    free(manual);

    game_close(&game);
}

TEST(trains_make_way_for_a_player) {
    Game game = line_with("  - {id: T1, consist: [diesel], track: line, at_m: 900}\n" TRAIN(
        "T2", 1500, backward, "A, B"));
    game_do(&game, "take T1");
    game_do(&game, "speed 60");
    while (game_front(&game, "T1").x < 3500 && sim_time_s(game.sim) < 1200) {
        game_run(&game, 10);
    }
    assert_true(game_front(&game, "T1").x >= 3500);
    assert_near(game_front(&game, "T1").y, 0, 0.01);
    game_close(&game);
}

// T1 is foul of the turnout both at its platform and where it turns. Each time that it runs in, T2
// must not take it for a train that is leaving.
TEST(a_train_that_never_gets_clear_of_a_junction_is_sent_aside) {
    assert_all_arrive(
        game_open("railhead: 1\n"
                  "tracks:\n"
                  "  - {id: west, points: [[0, 0], [600, 0]]}\n"
                  "  - {id: line, points: [[600, 0], [1000, 0]]}\n"
                  "  - {id: loop, points: [[600, 0], [660, -6], [900, -6]]}\n"
                  "  - {id: east, points: [[1000, 0], [1600, 0]]}\n"
                  "  - {id: toe, points: [[1000, 0], [1005, 0.05]]}\n"
                  "  - {id: stub, points: [[1005, 0.05], [1095, 5]]}\n"
                  "stations:\n"
                  "  - {id: A, platforms: [{track: west, from_m: 10, to_m: 200}]}\n"
                  "  - {id: D, platforms: [{track: stub, from_m: 30, to_m: 90}]}\n"
                  "trains:\n"
                  "  - {id: T1, consist: [diesel, van, van], track: stub, at_m: 80,\n"
                  "     service: {stops: [D, D], repeat: true}}\n"
                  "  - {id: T2, consist: [diesel], track: east, at_m: 500, facing: backward,\n"
                  "     service: {stops: [A]}}\n"),
        1800);
}

TEST(a_train_that_cannot_start_is_reported_by_the_one_behind) {
    Game game = game_open(
        "railhead: 1\n"
        "tracks: [{id: bank, points: [[0, 0, 0], [4000, 0, 120]]}]\n"
        "stations: [{id: Top, platforms: [{track: bank, from_m: 3500, to_m: 3900}]}]\n"
        "trains:\n"
        "  - {id: T1, consist: [diesel, {stock: hopper, count: 30}], track: bank, at_m: 2500, "
        "service: {stops: [Top]}}\n"
        "  - {id: T2, consist: [diesel], track: bank, at_m: 100, service: {stops: [Top]}}\n");
    game_run(&game, 900);
    assert_int_equal(game.counts[EVENT_DEADLOCK], 1);
    assert_string_equal(json_string_value(json_object_get(game.last_event, "other")), "T1");
    game_close(&game);
}

TEST(a_stop_that_no_route_reaches_is_reported_and_left_out) {
    Game game = line_with(TRAIN("T1", 900, forward, "B, Far, A"));
    game_run_until_arrivals(&game, 2, 900);
    assert_int_equal(game.counts[EVENT_STOP_SKIPPED], 1);
    assert_string_equal(json_string_value(json_object_get(game.last_event, "station")), "Far");
    assert_near(game_front(&game, "T1").x, 10 + 25, 30);
    game_close(&game);
}

// It could back out over the switch and call again, for ever.
TEST(a_train_that_can_reach_only_one_of_its_stops_stays_there) {
    Game game = line_with(TRAIN("T1", 900, forward, "B, Far"));
    game_run(&game, 1200);
    assert_int_equal(game.counts[EVENT_ARRIVE], 1);
    game_do(&game, "why T1");
    assert_contains(json_string_value(json_object_get(game.reply, "why")), "no route leads");
    game_close(&game);
}

// In seeds 15, 16 and 26 a train is sent back just after it has reversed.
TEST(services_chosen_with_no_care_all_arrive) {
    static const uint64_t seeds[] = {15, 16, 26, 27};
    for (uint32_t i = 0; i < COUNT_OF(seeds); i++) {
        Game game = game_of(traffic_careless_world(seeds[i]));
        game_run(&game, 4800);
        assert_true(traffic_all_arrived_since(&game, 0));
        assert_int_equal(game.counts[EVENT_DEADLOCK], 0);
        game_close(&game);
    }
}

// Two lines that come within 1 m of each other for 400 m, with a train on each, timed to meet
// there.
static uint64_t overlaps_with(const char *keep_clear) {
    Game game = game_open(
        "railhead: 1\n"
        "keep_clear: %s\n"
        "tracks:\n"
        "  - {id: a, points: [[0, 0], [3000, 0]]}\n"
        "  - {id: b, points: [[0, 6], [1200, 6], [1300, 1], [1700, 1], [1800, 6], [3000, 6]]}\n"
        "stations:\n"
        "  - {id: E, platforms: [{track: a, from_m: 2700, to_m: 2900}]}\n"
        "  - {id: W, platforms: [{track: b, from_m: 100, to_m: 300}]}\n"
        "trains:\n"
        "  - {id: T1, consist: [diesel, van], track: a, at_m: 200, service: {stops: [E]}}\n"
        "  - {id: T2, consist: [diesel, van], track: b, at_m: 2800, facing: backward, service: "
        "{stops: [W]}}\n",
        keep_clear);
    game_run_until_arrivals(&game, 2, 600);
    const uint64_t overlaps = traffic_figures(&game).unconnected_overlaps;
    game_close(&game);
    return overlaps;
}

TEST(trains_take_turns_where_tracks_lie_too_close) {
    assert_true(overlaps_with("false") > 0);
    assert_int_equal(overlaps_with("true"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_queue_backs_out_for_the_train_that_it_faces),
        cmocka_unit_test(two_trains_foul_of_one_junction_back_off),
        cmocka_unit_test(a_train_turns_and_draws_out_of_a_junction_that_another_fouls),
        cmocka_unit_test(a_train_is_not_kept_from_a_junction_by_the_one_behind_it),
        cmocka_unit_test(a_train_that_stands_foul_backs_off_from_one_that_it_has_wedged),
        cmocka_unit_test(a_queue_backs_off_with_a_train_that_has_wedged_another),
        cmocka_unit_test(a_train_creeps_up_to_a_wagon_that_stands_foul_and_backs_away),
        cmocka_unit_test(wedged_trains_that_have_no_room_are_reported),
        cmocka_unit_test(a_wedged_train_backs_off_even_where_no_route_leads_on),
        cmocka_unit_test(trains_run_on_when_a_collision_at_a_junction_has_been_cleared),
        cmocka_unit_test(a_jam_is_cleared_alike_after_a_save_and_load),
        cmocka_unit_test(trains_run_on_from_a_save_of_another_version),
        cmocka_unit_test(trains_make_way_for_a_player),
        cmocka_unit_test(a_train_that_never_gets_clear_of_a_junction_is_sent_aside),
        cmocka_unit_test(a_train_that_cannot_start_is_reported_by_the_one_behind),
        cmocka_unit_test(a_stop_that_no_route_reaches_is_reported_and_left_out),
        cmocka_unit_test(a_train_that_can_reach_only_one_of_its_stops_stays_there),
        cmocka_unit_test(services_chosen_with_no_care_all_arrive),
        cmocka_unit_test(trains_take_turns_where_tracks_lie_too_close),
        cmocka_unit_test(a_jam_is_cleared_for_a_stop_beyond_the_last_plain_line),
        cmocka_unit_test(a_jam_is_cleared_by_reversing_over_a_switch),
        cmocka_unit_test(a_train_backs_away_as_far_as_its_track_is_two_way),
        cmocka_unit_test(a_long_queue_for_a_dead_end_lets_out_the_train_that_is_in_it),
        cmocka_unit_test(a_wagon_that_its_buffers_press_against_another_train_is_drawn_away),
        cmocka_unit_test(a_new_service_is_planned_alike_after_a_save_and_load),
        cmocka_unit_test(the_last_in_a_queue_is_not_set_back_for_ever),
        cmocka_unit_test(short_trains_share_a_stub_that_holds_one_long_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
