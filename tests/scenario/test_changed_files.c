// A changed world file or a newer map, taken up among running trains.
#include "edit/edit.h"
#include "support/check.h"
#include "support/town.h"
#include "support/worlds.h"
#include "track/match.h"

static void take_up(Game *game, World *source) {
    Revision revision;
    Error error;
    assert_true(source_is_same_railway(source, game->world));
    REQUIRE(revision_take_up(&revision, game->world, source, &error) &&
                revision_adopt(&revision, game->sim, &error),
            error.message);
    json_decref(game->reply);
    game->reply = revision_reply(&revision, game->sim);
    revision_free(&revision);
    game_follow_edition(game);
    referee_forget(game->referee);
    sim_check(game->sim);
}

// The town's file, with one text in place of another.
static World *town_with(const char *old, const char *new) {
    const char *at = strstr(TOWN, old);
    char *text =
        text_format("%.*s%s%s", (int)(strlen(TOWN) - strlen(at)), TOWN, new, at + strlen(old));
    char *path = temporary_file(text);
    World *source = load_source(path, NULL, NULL, &(Error){0});
    remove(path);
    free(path);
    free(text);
    assert_non_null(source);
    return source;
}

TEST(a_changed_file_keeps_trains_and_edits) {
    Game game = game_open(TOWN);
    game_do(&game, "build pieces {id: spur, kind: straight, from: east.end, length_m: 200}");
    game_run(&game, 60);
    const Vec2 before = game_front(&game, "T1");
    take_up(&game, town_with("name: Ashby", "name: Ashbey"));
    assert_string_equal(town_news(&game), "[\"stations changed: A\"]");
    assert_near(vec2_distance(game_front(&game, "T1"), before), 0, 0);
    assert_true(town_has_track(&game, "spur"));

    take_up(&game,
            town_with("trains:\n", "stock: [{id: coach, like: coach, length_m: 30}]\ntrains:\n"
                                   "  - {id: T3, consist: [diesel], track: yard, at_m: 400}\n"));
    assert_contains(town_news(&game), "train T3 was added on yard");
    assert_near(
        game_train(&game, "T1")->makeup.bodies_m,
        30 + world_stock(game.world, world_find_stock(game.world, "diesel"))->shape.length_m, 0.01);
    game_reload(&game);
    game_run_until_arrivals(&game, 3, 1800);
    game_close(&game);
}

TEST(a_train_whose_track_has_gone_is_stood_on_a_siding_and_named) {
    Game game = game_open(TOWN);
    game_do(&game, "appear T2");
    game_do(&game, "board T2 1");
    game_run(&game, 60);
    take_up(&game, town_with("[[0, 900], [9000, 900]]",
                             "[[0, 950], [9000, 950]], use: tram, gauge_mm: 1000"));
    assert_contains(town_news(&game), "train T2 has lost its track, and now stands on ");
    assert_near(game_speed_mps(&game, "T2"), 0, 0);
    assert_near(
        vec2_distance(vec3_plan(sim_people(game.sim)->items[0].feet), game_front(&game, "T2")), 0,
        50);
    game_reload(&game);
    game_run_until_arrivals(&game, 1, 1800);
    game_close(&game);
}

TEST(another_railway_under_the_same_name_is_told_apart) {
    World *town = world_from_text(TOWN, NULL);
    World *other = world_from_text(
        "railhead: 1\nname: Town\ntracks: [{id: west, points: [[0, 50], [900, 70]]},\n"
        "  {id: north, points: [[900, 70], [2000, 500]]}]",
        NULL);
    assert_false(source_is_same_railway(other, town));
    world_free(other);
    world_free(town);
}

// A temporary copy of the map, without its first way of some service.
static char *without_way(const char *path, const char *service) {
    json_t *map = json_load_file(path, 0, NULL);
    json_t *elements = json_object_get(map, "elements");
    size_t index = 0;
    for (const char *tag = NULL; tag == NULL || strcmp(tag, service) != 0; index++) {
        tag = json_string_value(
            json_object_get(json_object_get(json_array_get(elements, index), "tags"), "service"));
    }
    json_array_remove(elements, index - 1);
    char *text = json_dumps(map, JSON_COMPACT | JSON_REAL_PRECISION(10));
    char *changed = temporary_file(text);
    free(text);
    json_decref(map);
    return changed;
}

TEST(a_newer_map_keeps_its_names_and_its_trains) {
    char *path = reference_data_path("osm/st_poelten.overpass.json");
    if (path == NULL) {
        skip();
    }
    Game game =
        game_of(load_world(path, &(LoadOptions){.traffic = 15, .seed = 1}, NULL, &(Error){0}));
    game_run(&game, 90);
    const World *before = world_share(game.world);
    Vec2 fronts[15];
    FLEET_EACH (const Train, train, sim_fleet(game.sim)) {
        fronts[ID_INDEX(train->id)] = game_front(&game, train->name);
    }

    char *changed = without_way(path, "siding");
    const WorldFiles files = {changed, {.area = {15.344, 48, 16, 48.385}}};
    World *afresh = load_source(changed, &files.options, NULL, &(Error){0});
    assert_true(afresh->origin.longitude != before->origin.longitude);
    World *source = source_read(&files, before, NULL, &(Error){0});
    free(source->name);
    source->name = text_copy(before->name);
    take_up(&game, source);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < game.world->track->runs.count; i++) {
        const Run *run = &game.world->track->runs.items[i];
        const Cursor middle = {leg_of(ID_AT(RunId, i), FORWARD), run->length_m / 2};
        const LegId old = match_place(before->track, game.world->track, middle, 0.5).leg;
        kept += !ID_IS_NULL(old) &&
                strcmp(track_run(before->track, leg_run(old))->name, run->name) == 0;
    }
    print_message("%u of %u tracks keep their names: %s\n", kept, before->track->runs.count,
                  town_news(&game));
    assert_true(kept >= 0.99 * before->track->runs.count && kept < before->track->runs.count);
    assert_named_as_before(game.world, before);
    FLEET_EACH (const Train, train, sim_fleet(game.sim)) {
        assert_near(vec2_distance(game_front(&game, train->name), fronts[ID_INDEX(train->id)]), 0,
                    1);
    }
    game_run(&game, 300);
    remove(changed);
    free(changed);
    free(path);
    world_free(afresh);
    world_free(before);
    game_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_file_keeps_trains_and_edits),
        cmocka_unit_test(a_train_whose_track_has_gone_is_stood_on_a_siding_and_named),
        cmocka_unit_test(another_railway_under_the_same_name_is_told_apart),
        cmocka_unit_test(a_newer_map_keeps_its_names_and_its_trains),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
