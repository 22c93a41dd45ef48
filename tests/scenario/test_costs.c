// Work that is too much for one tick is spread over several, and waited for only by whoever asked.
#include "railway/duty/state.h"
#include "sim/state/state.h"
#include "support/check.h"
#include "support/game.h"
#include "support/party.h"
#include "support/worlds.h"

#define LINK_M 20
#define FLOODERS 8

// A one-way line of many short tracks, whose last is of another gauge. A lies near its start, B
// near its end and C on that last track. The trains stand at its start.
static World *long_line(uint32_t links, uint32_t trains) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fprintf(out, "railhead: 1\nphysics: arcade\ntracks:\n");
    for (uint32_t i = 0; i < links; i++) {
        fprintf(out, "  - {id: t%u, points: [[%u, 0], [%u, 0]], one_way: true, gauge_mm: %u}\n", i,
                i * LINK_M, (i + 1) * LINK_M, i + 2 == links ? 1000 : 1435);
    }
    fprintf(out,
            "stations:\n"
            "  - {id: A, platforms: [{track: t200, from_m: 2, to_m: 18}]}\n"
            "  - {id: B, platforms: [{track: t%u, from_m: 2, to_m: 18}]}\n"
            "  - {id: C, platforms: [{track: t%u, from_m: 2, to_m: 18}]}\n"
            "trains:\n",
            links - 5, links - 1);
    for (uint32_t i = 0; i < trains; i++) {
        fprintf(out, "  - {id: T%u, consist: [electric], track: t%u, at_m: 10}\n", i, 5 + 5 * i);
    }
    fclose(out);
    World *world = world_from_text(text, NULL);
    free(text);
    return world;
}

static const Duty *first_duty(const Game *game) {
    return &game->sim->railway->duties.items[0];
}

TEST(a_long_search_goes_on_over_ticks_and_across_a_save) {
    Game games[2];
    for (uint32_t i = 0; i < 2; i++) {
        games[i] = game_of(long_line(20000, 1));
        game_step(&games[i]);
        game_do(&games[i], "service T0 B");
        assert_true(path_end_m(first_duty(&games[i])->path) < 1000);
    }
    for (uint32_t tick = 0; tick < 2 * TICK_HZ; tick++) {
        if (tick < 16 && tick % 5 == 0) {
            game_reload(&games[1]);
        }
        game_step(&games[0]);
        game_step(&games[1]);
        assert_int_equal(sim_hash(games[0].sim), sim_hash(games[1].sim));
    }
    assert_true(path_end_m(first_duty(&games[1])->path) > 19990 * LINK_M);
    assert_true(game_speed_mps(&games[1], "T0") > 0);
    game_close(&games[0]);
    game_close(&games[1]);
}

TEST(a_stop_that_only_a_long_search_shows_out_of_reach_is_skipped) {
    Game game = game_of(long_line(8000, 1));
    game_step(&game);
    game_do(&game, "service T0 C C A");
    game_run_until_arrivals(&game, 1, 600);
    assert_near(game_front(&game, "T0").x, 200 * LINK_M + 18, 3);
    game_close(&game);
}

static Party *signalled_yard(void) {
    char *world = party_yard("arcade", 60, 0, "");
    *strstr(world, "signals: []") = '#';
    Party *party = party_create(world, NULL, 1);
    free(world);
    return party;
}

TEST(a_list_that_is_written_in_parts_is_whole_and_keeps_its_place_among_the_replies) {
    Party *party = signalled_yard();
    Member *ada = party_join(party, "ada", GOOD_LINE);
    assert_true(party->world->signals.count > 2000);
    rh_client_command(ada->client, "signals");
    rh_client_command(ada->client, "take T1");
    party_run(party, 3 * TICK_S);
    assert_string_equal(party_driver(party, "T1"), "ada");
    assert_int_equal(json_array_size(ada->replies), 0);
    party_run(party, 5);

    const json_t *reply = json_array_get(ada->replies, 0);
    assert_true(reply_is_ok(reply));
    assert_string_equal(json_string_value(json_object_get(reply, "command")), "signals");
    const json_t *signals = json_object_get(reply, "signals");
    assert_int_equal(json_array_size(signals), party->world->signals.count);
    for (uint32_t i = 0; i < party->world->signals.count; i++) {
        assert_string_equal(json_string_value(json_object_get(json_array_get(signals, i), "id")),
                            party->world->signals.items[i].name);
    }
    assert_string_equal(
        json_string_value(json_object_get(json_array_get(ada->replies, 1), "command")), "take");
    party_free(party);
}

// Floods for a while, and then says how many ticks another player's command takes among that.
static uint32_t ticks_in_flood(Party *party, Member **eves, const char *flood, const char *line) {
    Member *bob = party_join(party, "bob", GOOD_LINE);
    uint32_t ticks = 0;
    for (int32_t tick = -TICK_HZ; json_array_size(bob->replies) == 0; tick++) {
        for (uint32_t i = 0; i < FLOODERS; i++) {
            rh_client_command(eves[i]->client, flood);
        }
        if (tick == 0) {
            rh_client_command(bob->client, line);
        }
        party_tick(party);
        ticks += tick >= 0;
        assert_true(ticks < 10 * TICK_HZ);
    }
    assert_true(reply_is_ok(json_array_get(bob->replies, 0)));
    return ticks;
}

static void join_flooders(Party *party, Member **eves) {
    for (uint32_t i = 0; i < FLOODERS; i++) {
        char name[16];
        snprintf(name, sizeof name, "eve%u", i);
        eves[i] = party_join(party, name, GOOD_LINE);
        snprintf(name, sizeof name, "take T%u", i);
        party_do(party, eves[i], name);
    }
}

TEST(a_flood_of_long_lists_does_not_delay_a_short_one) {
    Party *party = signalled_yard();
    Member *eves[FLOODERS];
    join_flooders(party, eves);
    assert_true(ticks_in_flood(party, eves, "signals", "trains") < 10);
    party_free(party);
}

TEST(a_flood_of_searches_waits_and_leaves_the_railway_its_time) {
    Party *party = party_host(long_line(3000, FLOODERS), NULL, 1);
    Member *eves[FLOODERS];
    join_flooders(party, eves);
    assert_true(ticks_in_flood(party, eves, "goto B", "show T0") < 10);

    // Each takes some 3,000 legs, of which the railway pays off as many in a tick.
    uint32_t free_ticks = 0;
    for (uint32_t tick = 0; tick < 3 * TICK_HZ; tick++) {
        party_tick(party);
        free_ticks += railway_may_search(party->sim->railway);
    }
    assert_true(free_ticks > TICK_HZ);
    for (uint32_t i = 0; i < FLOODERS; i++) {
        assert_in_range(json_array_size(eves[i]->replies), 3, 2 * TICK_HZ);
    }
    party_free(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_search_goes_on_over_ticks_and_across_a_save),
        cmocka_unit_test(a_stop_that_only_a_long_search_shows_out_of_reach_is_skipped),
        cmocka_unit_test(
            a_list_that_is_written_in_parts_is_whole_and_keeps_its_place_among_the_replies),
        cmocka_unit_test(a_flood_of_long_lists_does_not_delay_a_short_one),
        cmocka_unit_test(a_flood_of_searches_waits_and_leaves_the_railway_its_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
