// The ground must suit any track, obey the brushes, and not depend on what was asked before.
#include "support/check.h"

#include "land/land.h"
#include "people/ground.h"
#include "proto/world_codec.h"
#include "support/worlds.h"

#define HILLY                                                                                    \
    "railhead: 1\n"                                                                              \
    "tracks:\n"                                                                                  \
    "  - {id: climb, points: [[0, 0, 500], [900, 0, 530], [1200, 400, 545], [600, 800, 570]]}\n" \
    "  - {id: bore, points: [[600, 800, 570], [0, 1200, 570]], structure: tunnel}\n"             \
    "  - {id: valley, points: [[0, -30, 480], [1000, -30, 470]]}\n"                              \
    "  - {id: across, points: [[500, -400, 500], [500, 400, 505]]}\n"

#define LINE "railhead: 1\ntracks: [{id: line, points: [[0, 0], [3000, 0]]}]\n"
#define PLAIN LINE "ground: flat\n"

static double height_in(const char *text, Vec2 point) {
    World *world = world_from_text(text, NULL);
    Land *land = land_create(world, world->atlas);
    const double height_m = land_height_m(land, LEVEL_FINE, point);
    land_free(land);
    world_free(world);
    return height_m;
}

static void assert_no_track_is_buried(const World *world) {
    Land *land = land_create(world, world->atlas);
    ARRAY_EACH (const Run, run, &world->track->runs) {
        for (uint32_t m = 0; m < run->length_m && run->traits.structure != STRUCTURE_TUNNEL;
             m += 7) {
            const TrackPose pose = pose_on(world, run->name, m);
            for (int32_t side = -1; side <= 1; side++) {
                const Vec2 out = vec2_rotate((Vec2){0, side * 1.5}, pose.heading);
                const Vec2 at = vec2_add(vec3_plan(pose.at), out);
                assert_true(land_height_m(land, LEVEL_FINE, at) < pose.at.z + run_ballast_m(run));
            }
        }
    }
    land_free(land);
}

TEST(ground_lies_under_open_track_and_over_tunnels) {
    World *world = world_from_text(HILLY, NULL);
    assert_no_track_is_buried(world);
    world_free(world);
    assert_true(height_in(HILLY, (Vec2){300, 1000}) > 570 + 6);
    assert_near(height_in(HILLY, (Vec2){750, -30}), 472.5 + FORMATION_M, 0.05);
}

TEST(ground_lies_under_a_real_station) {
    char *path = reference_data_path("osm/cologne_hbf.osm.pbf");
    if (path == NULL) {
        skip();
    }
    World *world = load_map(path, NULL, NULL, &(Error){0});
    assert_non_null(world);
    assert_no_track_is_buried(world);
    world_free(world);
    free(path);
}

TEST(rough_ground_is_levelled_under_the_track_and_nowhere_else) {
    World *world = world_from_text(LINE "ground: rough\n", NULL);
    Land *land = land_create(world, world->atlas);
    double lowest_m = INFINITY;
    double highest_m = -INFINITY;
    for (uint32_t x = 0; x <= 3000; x += 13) {
        assert_near(land_height_m(land, LEVEL_FINE, (Vec2){x, 1.5}), FORMATION_M, 1e-9);
        lowest_m = fmin(lowest_m, land_height_m(land, LEVEL_FINE, (Vec2){x, 100}));
        highest_m = fmax(highest_m, land_height_m(land, LEVEL_FINE, (Vec2){x, 100}));
    }
    assert_true(highest_m - lowest_m > 10);
    land_free(land);
    world_free(world);
}

TEST(a_brush_has_its_whole_effect_at_its_centre_and_none_beyond_its_rim) {
    static const char text[] =
        PLAIN "terrain:\n"
              "  - {kind: raise, x: 101, y: 503, radius_m: 50, metres: 12}\n"
              "  - {kind: lower, x: 400, y: 500, radius_m: 70}\n"
              "  - {kind: raise, x: 800, y: 500, radius_m: 200, metres: 30}\n"
              "  - {kind: level, x: 800, y: 500, radius_m: 50, metres: 4}\n"
              "  - {kind: raise, x: 1500, y: 0, radius_m: 300, metres: 20}\n";
    assert_near(height_in(text, (Vec2){101, 503}), FORMATION_M + 12, 1e-9);
    assert_near(height_in(text, (Vec2){101, 563}), FORMATION_M, 1e-9);
    assert_near(height_in(text, (Vec2){400, 500}), FORMATION_M - 7, 1e-9);
    assert_near(height_in(text, (Vec2){800, 500}), 4, 1e-9);
    assert_near(height_in(text, (Vec2){1500, 96}), FORMATION_M + 20, 1e-9);
    assert_near(height_in(text, (Vec2){1500, 0}), FORMATION_M, 1e-9);
}

#define HILL PLAIN "terrain:\n  - {kind: raise, x: 0, y: 3000, radius_m: 2000, metres: 120}\n"

TEST(levelling_takes_the_height_at_the_centre) {
    assert_near(
        height_in(HILL "  - {kind: level, x: 1400, y: 3000, radius_m: 100}\n", (Vec2){1424, 3000}),
        FORMATION_M + 60, 0.01);
}

#define BUMP "  - {kind: raise, x: 1400, y: 3000, radius_m: 30, metres: 8}\n"
#define SMOOTH "  - {kind: smooth, x: 1400, y: 3000, radius_m: 100}\n"

TEST(smoothing_halves_a_bump_and_leaves_the_slope) {
    const Vec2 top = {1400, 3000};
    const Vec2 flank = {1432, 3000};
    assert_near(height_in(HILL BUMP SMOOTH, top), height_in(HILL, top) + 4, 0.1);
    assert_near(height_in(HILL BUMP SMOOTH SMOOTH, top), height_in(HILL, top) + 2, 0.15);
    assert_near(height_in(HILL BUMP SMOOTH, flank), height_in(HILL, flank), 0.1);
}

TEST(a_client_finds_the_same_heights_in_any_order) {
    World *world = world_from_text(HILLY "terrain:\n"
                                         "  - {kind: lower, x: 300, y: 300, radius_m: 400}\n"
                                         "  - {kind: smooth, x: 500, y: 400, radius_m: 250}\n"
                                         "  - {kind: level, x: 700, y: 500, radius_m: 200}\n",
                                   NULL);
    Bytes sent = {0};
    world_encode(world, &sent);
    World *copy = world_decode(sent.items, sent.count, &(Error){0});
    Land *server = land_create(world, world->atlas);
    Random random = {1};
    for (uint32_t i = 0; i < 300; i++) {
        // Far enough apart to take one another's places in memory.
        const Vec2 point = {random_between(&random, 0, 1000) + i % 3 * 4096,
                            random_between(&random, 0, 1000)};
        Land *client = land_create(copy, NULL);
        const Level level = random_below(&random, LEVEL_COUNT);
        assert_near(land_height_m(client, level, point), land_height_m(server, level, point), 0);
        land_free(client);
    }
    land_free(server);
    world_free(copy);
    world_free(world);
    ARRAY_FREE(&sent);
}

TEST(people_stand_on_the_hill) {
    World *world = world_from_text(HILL, NULL);
    Ground *ground = ground_create(world, NULL);
    assert_near(ground_surface(ground, (Vec3){0, 3000, 0}).z_m, FORMATION_M + 120, 1e-9);
    ground_free(ground);
    world_free(world);
}

TEST(absurd_strokes_are_refused) {
    assert_refused(PLAIN "terrain: [{kind: dig, x: 0, y: 0, radius_m: 50}]", "smooth");
    assert_refused(PLAIN "terrain: [{kind: raise, x: 0, y: 0, radius_m: 0}]", "radius_m");
    assert_refused(PLAIN "terrain: [{kind: raise, x: 0, radius_m: 50}]", "`y`");
    assert_refused(LINE "ground: bumpy", "rough");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ground_lies_under_open_track_and_over_tunnels),
        cmocka_unit_test(ground_lies_under_a_real_station),
        cmocka_unit_test(rough_ground_is_levelled_under_the_track_and_nowhere_else),
        cmocka_unit_test(a_brush_has_its_whole_effect_at_its_centre_and_none_beyond_its_rim),
        cmocka_unit_test(levelling_takes_the_height_at_the_centre),
        cmocka_unit_test(smoothing_halves_a_bump_and_leaves_the_slope),
        cmocka_unit_test(a_client_finds_the_same_heights_in_any_order),
        cmocka_unit_test(people_stand_on_the_hill),
        cmocka_unit_test(absurd_strokes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
