// The window keeps up with its train, and stays in its cab, while the real server couples it.
#include "support/check.h"
#include "support/party.h"
#include "view/play/follow.h"
#include "view/play/game.h"

// The engine's front touches the vans, which face it or face away.
static const char world_format[] =
    "railhead: 1\nphysics: arcade\nsignals: []\n"
    "stock:\n"
    "  - {id: loco, length_m: 15, mass_t: 80, max_speed_kmh: 120,\n"
    "     tractive_effort_kn: [[0, 300], [120, 75]]}\n"
    "  - {id: wagon, length_m: 10, mass_t: 20}\n"
    "tracks: [{id: line, points: [[0, 0], [1000, 0]]}]\n"
    "trains:\n"
    "  - {id: engine, consist: [loco], track: line, at_m: 500}\n"
    "  - {id: vans, consist: [wagon, wagon], track: line, %s}\n"
    "  - {id: other, consist: [wagon, loco], track: line, at_m: 300}\n";
static const char facing_away[] = "at_m: 520.4";
static const char facing_it[] = "at_m: 500.2, facing: backward";

typedef struct {
    Party *party;
    Member *boss;
    Game game; // with no picture, which would need OpenGL
} Bench;

static void play(Bench *bench, double duration_s) {
    Game *game = &bench->game;
    for (uint32_t tick = 0; tick * TICK_S < duration_s; tick++) {
        party_tick(bench->party);
        if (tick % 12 == 0) {
            game->remote.answers[TOPIC_SHOW].asked_s = -INFINITY; // it goes by the real clock
        }
        remote_update(&game->remote, game->followed);
        game->frame = rh_client_frame(game->remote.client);
        game_find_train(game);
    }
}

static Bench begin(const char *vans, const char *followed) {
    char *world = text_format(world_format, vans);
    CoreConfig config = party_config();
    config.default_role = ROLE_DISPATCHER;
    Bench bench = {.party = party_create(world, &config, 1), .game.desk.facing = 1};
    free(world);
    bench.boss = party_join(bench.party, "boss", GOOD_LINE);
    Member *player = party_watch(bench.party, "ada", GOOD_LINE, followed);
    player->frozen = true; // the game takes its messages
    player->watching = false;
    bench.game.remote.client = player->client;
    game_follow(&bench.game, followed);
    play(&bench, 1);
    return bench;
}

static void end(Bench *bench) {
    bench->game.remote.client = NULL;
    remote_free(&bench->game.remote);
    party_free(bench->party);
}

static void send_and_play(Bench *bench, const char *line) {
    remote_send(&bench->game.remote, "%s", line);
    play(bench, 2);
}

static const rh_vehicle *cab_of(const Game *game) {
    const uint32_t place = game->camera.cab_place;
    return &game->train
                ->vehicles[game->desk.facing > 0 ? place : game->train->vehicle_count - 1 - place];
}

static bool looks_east(const Game *game) {
    return (cab_of(game)->body.heading_deg < 180) == (game->desk.facing > 0);
}

static void assert_only_note(const Game *game, const char *text) {
    assert_int_equal(game->remote.remarks.count, 1);
    assert_string_equal(remarks_recent(&game->remote.remarks, 0)->text, text);
}

static void a_watcher_follows_the_merged_train(__attribute__((unused)) void **state) {
    Bench bench = begin(facing_away, "vans");
    party_do(bench.party, bench.boss, "couple engine vans");
    play(&bench, 3);
    assert_string_equal(bench.game.followed, "engine");
    assert_int_equal(bench.game.train->vehicle_count, 3);
    assert_only_note(&bench.game, "vans is now coupled to engine, and goes by that name.");
    end(&bench);
}

static void a_removed_train_is_let_go(__attribute__((unused)) void **state) {
    Bench bench = begin(facing_away, "vans");
    party_do(bench.party, bench.boss, "remove vans");
    play(&bench, 3);
    assert_string_equal(bench.game.followed, "");
    assert_only_note(&bench.game, "vans has been removed, or coupled out of sight.");
    end(&bench);
}

static void the_driver_stays_in_the_cab(__attribute__((unused)) void **state) {
    for (uint32_t way = 0; way < 4; way++) {
        Bench bench = begin(way % 2 == 0 ? facing_away : facing_it, "engine");
        Game *game = &bench.game;
        send_and_play(&bench, "take engine");
        send_and_play(&bench, way < 2 ? "couple engine vans" : "couple vans engine");
        assert_true(game_is_driving(game));
        assert_int_equal(game->train->vehicle_count, 3);
        assert_string_equal(cab_of(game)->stock, "loco");
        assert_true(looks_east(game));

        desk_change_ends(&game->desk);
        play(&bench, 0.1);
        assert_string_equal(cab_of(game)->stock, "loco");
        assert_false(looks_east(game));
        desk_change_ends(&game->desk);
        play(&bench, 0.1);
        assert_string_equal(cab_of(game)->stock, "wagon");

        send_and_play(&bench, "take other");
        assert_string_equal(game->train->id, "other");
        assert_int_equal(game->camera.cab_place, 0);
        end(&bench);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_watcher_follows_the_merged_train),
        cmocka_unit_test(a_removed_train_is_let_go),
        cmocka_unit_test(the_driver_stays_in_the_cab),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
