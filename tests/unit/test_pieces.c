#include "support/check.h"
#include "support/worlds.h"
#include "track/curve.h"

#define PIECES "railhead: 1\npieces:\n"

static double least_radius_m(const World *world, const char *name) {
    const Run *run = run_named(world, name);
    double curvature_per_m = 0;
    for (uint32_t i = 0; i < run->piece_count; i++) {
        const TrackPiece *piece = &world->track->pieces.items[run->first_piece + i];
        curvature_per_m = MAXIMUM(curvature_per_m, fabs(piece->curvature_per_m));
    }
    return 1 / curvature_per_m;
}

static const Junction *junction_named(const World *world, const char *name) {
    const JunctionId id = track_find_junction(world->track, name);
    assert_false(ID_IS_NULL(id));
    return track_junction(world->track, id);
}

static bool leads_to(const World *world, const char *from, const char *to) {
    const LegId leg = leg_of(track_find_run(world->track, from), FORWARD);
    const LegId next = leg_of(track_find_run(world->track, to), FORWARD);
    return track_exit_index(world->track, leg, next) < track_exits(world->track, leg).count;
}

TEST(straights_and_arcs_close_an_oval_exactly) {
    World *world = world_from_text(
        PIECES "  - {id: a, kind: straight, length_m: 300, rise_m: 3}\n"
               "  - {id: b, kind: arc, turn: left, radius_m: 200, angle_deg: 180}\n"
               "  - {id: c, kind: straight, length_m: 300, rise_m: -3}\n"
               "  - {id: d, kind: arc, turn: left, radius_m: 200, angle_deg: 180}\n",
        NULL);
    assert_near(world->track->length_m, 600 + 2 * PI * 200, 1e-6);
    assert_true(leads_to(world, "d", "a"));
    for (uint32_t offset_m = 0; offset_m < 628; offset_m += 7) {
        const TrackPose pose = pose_on(world, "b", offset_m);
        assert_near(vec2_distance(vec3_plan(pose.at), (Vec2){300, 200}), 200, 1e-6);
        assert_near(pose.at.z, 3, 1e-9);
    }
    world_free(world);
}

TEST(connectors_size_themselves) {
    World *world =
        world_from_text("railhead: 1\ntracks:\n"
                        "  - {id: a, points: [[-100, 0], [0, 0]]}\n"
                        "  - {id: b, points: [[200, 20, 2], [300, 20, 2]]}\n"
                        "  - {id: c, points: [[250, 520, 2], [0, 520, 2]]}\n"
                        "pieces:\n"
                        "  - {id: s, kind: connector, from: a, to: b.start, shape: S}\n"
                        "  - {id: u, kind: connector, from: b.end, to: c.start, shape: C}\n",
                        NULL);
    // Two like arcs over a run x and a step y have a radius of (x² + y²) / 4y.
    assert_near(least_radius_m(world, "s"), (200 * 200 + 20 * 20) / 80.0, 0.01);
    assert_near(pose_on(world, "s", run_named(world, "s")->length_m / 2).at.z, 1, 1e-3);
    assert_near(least_radius_m(world, "u"), 250, 0.01);
    assert_near(run_named(world, "u")->length_m, PI * 250 + 50, 0.01);
    assert_true(leads_to(world, "a", "s") && leads_to(world, "s", "b") &&
                leads_to(world, "u", "c"));
    world_free(world);
}

TEST(a_connector_arrives_at_any_end_that_lies_ahead) {
    Random random = {11};
    Points points = {0};
    for (uint32_t round = 0; round < 2000; round++) {
        const TrackEnd start = {.heading = {1, 0}};
        const double bearing_rad = random_between(&random, -1.5, 1.5);
        const Vec2 at = vec2_scale(vec2_at_angle(bearing_rad), random_between(&random, 20, 2000));
        const TrackEnd end = {{at.x, at.y, 0},
                              vec2_at_angle(bearing_rad + random_between(&random, -1.5, 1.5))};
        const Curve c = curve_connect(start, end, SHAPE_C, 1e5);
        const Curve s = curve_connect(start, end, SHAPE_S, 1e5);
        const Curve curve = c.radius_m > s.radius_m ? c : s;
        assert_true(curve_length_m(&curve) < 2 * vec2_length(at));
        assert_true(curve.radius_m >= vec2_length(at) / 5);
        const TrackEnd reached = curve_trace(&curve, start, 0, &points);
        assert_near(vec2_distance(vec3_plan(reached.at), at), 0, 0.002);
        assert_near(vec2_turn(reached.heading, end.heading), 0, 1e-4);
    }
    ARRAY_FREE(&points);
}

TEST(two_turnouts_and_a_connector_make_a_loop) {
    Warnings warnings = {0};
    World *world = world_from_text(
        PIECES "  - {id: in, kind: straight, length_m: 100}\n"
               "  - {id: W1, kind: turnout, turn: left}\n"
               "  - {id: main, kind: straight, length_m: 400}\n"
               "  - {id: W2, kind: turnout, turn: right, by: end}\n"
               "  - {id: out, kind: buffer_stop, length_m: 100}\n"
               "  - {id: loop, kind: connector, from: W1.branch, to: W2.branch, radius_m: 300}\n",
        &warnings);
    assert_int_equal(warnings.count, 0);
    assert_int_equal(junction_named(world, "W1")->kind, JUNCTION_TURNOUT);
    assert_int_equal(junction_named(world, "W2")->kind, JUNCTION_TURNOUT);
    assert_near(pose_on(world, "loop", 200).at.y, 2 * 300 * (1 - cos(6 * RAD_PER_DEG)), 1e-6);
    assert_near(pose_on(world, "out", 100).at.y, 0, 1e-9);
    world_free(world);
}

TEST(crossings_and_slips_have_their_own_paths) {
    static const char *const kinds[] = {"crossing", "single_slip", "double_slip"};
    for (uint32_t i = 0; i < 2 * COUNT_OF(kinds); i++) {
        char *text =
            text_format(PIECES "  - {id: X, kind: %s, turn: %s, at: [7, 9], heading_deg: 33}\n"
                               "  - {id: on, kind: straight, from: X.cross_end, length_m: 50}\n",
                        kinds[i / 2], i % 2 == 0 ? "left" : "right");
        World *world = world_from_text(text, NULL);
        assert_true(leads_to(world, "X.start", "X.end") &&
                    leads_to(world, "X.cross_start", "X.cross_end"));
        assert_int_equal(leads_to(world, "X.start", "X.cross_end"), i / 2 >= 1);
        assert_int_equal(leads_to(world, "X.cross_start", "X.end"), i / 2 == 2);
        assert_near(heading_degrees(pose_on(world, "on", 9).heading), i % 2 == 0 ? 27 : 39, 1e-6);
        world_free(world);
        free(text);
    }
}

TEST(a_turntable_meets_roads_at_any_angle) {
    World *world =
        world_from_text(PIECES "  - {id: road, kind: level_crossing, length_m: 50}\n"
                               "  - {id: table, kind: turntable, length_m: 20}\n"
                               "  - {id: shed, kind: shed, from: table.90, length_m: 30}\n",
                        NULL);
    const Junction *table = junction_named(world, "table");
    assert_int_equal(table->kind, JUNCTION_TURNTABLE);
    assert_int_equal(table->arrivals.count, 4);
    assert_near(world->level_crossings.items[0].offset_m, 25, 1e-9);
    assert_int_equal(world->scenery.items[0].kind, SCENERY_SHED);
    assert_near(vec2_distance(vec3_plan(world->scenery.items[0].at), (Vec2){60, -25}), 0, 1e-9);

    // Half a turn brings what stands on the deck back to the same road, facing the other way.
    TrackSettings settings = track_settings_create(world->track);
    Cursor cursor = cursor_at(world->track, track_find_run(world->track, "table"), 15, FORWARD);
    track_turntable_turn(world->track, &settings, table->turntable, PI);
    assert_false(cursor_move(world->track, &settings, &cursor, 20).stopped);
    assert_near(cursor_pose(world->track, &settings, cursor).at.x, 35, 1e-6);
    track_settings_free(&settings);
    world_free(world);
}

TEST(pieces_that_do_not_fit_are_refused) {
    assert_refused(PIECES "  - {id: a, kind: straight, length_m: 9}\n"
                          "  - {id: b, kind: straight, length_m: 9, at: [49, 10]}\n"
                          "  - {kind: connector, from: a, to: b.start}\n",
                   "radius of 42.5 m, and `min_radius_m` is 100");
    assert_refused(PIECES "  - {id: a, kind: straight, length_m: 9}\n"
                          "  - {id: b, kind: straight, length_m: 9, at: [500, 10]}\n"
                          "  - {kind: connector, from: a, to: b.start, shape: c}\n",
                   "an S, not a C");
    assert_refused(PIECES "  - {id: a, kind: straight, length_m: 9}\n  - {kind: shed}\n"
                          "  - {kind: shed, from: a.end}\n",
                   "w.yaml:5:24: a.end is closed by the piece at line 4");
    assert_refused(PIECES "  - {kind: buffer_stop}\n  - {kind: shed}\n", "is closed");
    assert_refused(PIECES
                   "  - {id: W, kind: turnout, turn: left}\n  - {kind: shed, from: W.brnch}\n",
                   "did you mean `W.branch`?");
    assert_refused(PIECES "  - {kind: straight, radius_m: 9}\n",
                   "this straight has no key `radius_m`");
    assert_refused(PIECES "  - {id: a, kind: shed}\n  - {id: a, kind: crossing}\n", "repeated");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(straights_and_arcs_close_an_oval_exactly),
        cmocka_unit_test(connectors_size_themselves),
        cmocka_unit_test(a_connector_arrives_at_any_end_that_lies_ahead),
        cmocka_unit_test(two_turnouts_and_a_connector_make_a_loop),
        cmocka_unit_test(crossings_and_slips_have_their_own_paths),
        cmocka_unit_test(a_turntable_meets_roads_at_any_angle),
        cmocka_unit_test(pieces_that_do_not_fit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
