#include "support/check.h"
#include "support/tracks.h"

static double plan_distance_m(const TrackPlan *plan, RunId run, Vec2 point) {
    const PlanRun *line = &plan->runs.items[ID_INDEX(run)];
    double least_m = INFINITY;
    for (uint32_t i = 1; i < line->point_count; i++) {
        const Vec2 a = vec3_plan(plan->points.items[line->first_point + i - 1]);
        const Vec2 along = vec2_subtract(vec3_plan(plan->points.items[line->first_point + i]), a);
        const double share = vec2_dot(vec2_subtract(point, a), along) / vec2_dot(along, along);
        least_m = fmin(
            least_m, vec2_distance(point, vec2_add(a, vec2_scale(along, fmin(fmax(share, 0), 1)))));
    }
    return least_m;
}

static void assert_same_pose(TrackPose a, TrackPose b) {
    assert_near(vec2_distance(vec3_plan(a.at), vec3_plan(b.at)), 0, 1e-4);
    assert_near(a.at.z, b.at.z, 1e-4);
    assert_near(vec2_distance(a.heading, b.heading), 0, 1e-4);
}

// No gap and no kink, at any piece's end or along any path through a junction.
static void assert_smooth(const Track *track) {
    for (uint32_t i = 0; i < track_leg_count(track); i++) {
        const LegId leg = ID_AT(LegId, i);
        const Run *run = track_run(track, leg_run(leg));
        for (uint32_t j = 1; j < run->piece_count; j++) {
            const double seam_m = track->pieces.items[run->first_piece + j].start_m;
            assert_same_pose(
                cursor_pose(track, NULL,
                            cursor_at(track, leg_run(leg), seam_m, leg_direction(leg))),
                cursor_pose(track, NULL,
                            cursor_at(track, leg_run(leg), seam_m - 1e-8, leg_direction(leg))));
        }
        const LegList exits = track_exits(track, leg);
        for (uint32_t j = 0; j < exits.count; j++) {
            assert_same_pose(cursor_pose(track, NULL, (Cursor){leg, run->length_m}),
                             cursor_pose(track, NULL, (Cursor){exits.items[j], 0}));
        }
    }
}

static void assert_near_its_points(const Track *track, Random *random) {
    for (uint32_t i = 0; i < 400; i++) {
        const Cursor cursor = cursor_random(track, random);
        const Vec2 at = vec3_plan(cursor_pose(track, NULL, cursor).at);
        assert_near(plan_distance_m(&track->plan, leg_run(cursor.leg), at), 0, 1);
    }
    ARRAY_EACH (const Vec3, point, &track->plan.points) {
        assert_false(ID_IS_NULL(track_nearest(track, vec3_plan(*point), 1).run));
    }
}

// Lines between the points of a grid: junctions of every kind, at every angle, with short runs.
static void plan_tangle(TrackPlan *plan, Random *random) {
    for (uint32_t i = 0; i < 40; i++) {
        Vec3 points[3];
        for (uint32_t j = 0; j < 3; j++) {
            points[j].x = 40.0 * random_below(random, 4);
            points[j].y = 9.0 * random_below(random, 4);
            points[j].z = points[j].x / 100;
        }
        points[1].x += random_between(random, 1, 30);
        points[1].y += random_between(random, 1, 8);
        const Vec2 in = vec2_unit(vec2_subtract(vec3_plan(points[1]), vec3_plan(points[0])));
        const Vec2 out = vec2_unit(vec2_subtract(vec3_plan(points[2]), vec3_plan(points[1])));
        const char name[] = {(char)('A' + i), '\0'};
        if (vec2_dot(in, out) > 0) {
            track_plan_add_run(plan, name, points, 3, track_default_traits());
        } else if (points[0].x != points[2].x || points[0].y != points[2].y) {
            points[1] = points[2];
            track_plan_add_run(plan, name, points, 2, track_default_traits());
        }
    }
}

TEST(any_network_is_smooth_and_within_a_metre_of_its_points) {
    for (uint64_t seed = 1; seed <= 200; seed++) {
        Random random = {seed};
        TrackPlan plan = {0};
        if (seed % 2 == 0) {
            plan_random_network(&plan, &random, 12);
        } else {
            plan_tangle(&plan, &random);
        }
        Track *track = plan_build(&plan);
        assert_smooth(track);
        assert_near_its_points(track, &random);
        track_free(track);
    }
}

// The arcs of a regular polygon make its inscribed circle.
TEST(a_ring_is_measured_by_arc_length) {
    TrackPlan plan = {0};
    const RunId ring = plan_arc(&plan, "ring", 25, 0, 360, 5);
    Track *track = plan_build(&plan);
    const double radius_m = 25 * cos(2.5 * RAD_PER_DEG);
    assert_near(track->length_m, 2 * PI * radius_m, 0.02);
    assert_near(cursor_pose(track, NULL, cursor_at(track, ring, 70, FORWARD)).curvature_per_m,
                1 / radius_m, 1e-9);
    assert_near(cursor_pose(track, NULL, cursor_at(track, ring, 70, BACKWARD)).curvature_per_m,
                -1 / radius_m, 1e-9);

    TrackSettings settings = track_settings_create(track);
    Cursor cursor = cursor_at(track, ring, 10, FORWARD);
    assert_false(cursor_move(track, &settings, &cursor, -3 * track->length_m).stopped);
    assert_near(cursor.along_m, 10, 1e-9);
    track_settings_free(&settings);
    track_free(track);
}

TEST(a_long_line_far_out_is_exact_and_small) {
    TrackPlan plan = {0};
    const Vec3 points[] = {{1e6, 1e6, 0}, {1e6 + 3e5, 1e6 + 4e5, 1000}};
    const RunId run = track_plan_add_run(&plan, "far", points, 2, track_default_traits());
    Track *track = plan_build(&plan);
    assert_int_equal(track->pieces.count, 1);
    const TrackPose pose = cursor_pose(track, NULL, cursor_at(track, run, 499999.995, BACKWARD));
    assert_near(pose.at.x, 1299999.997, 1e-6);
    assert_near(pose.at.y, 1399999.996, 1e-6);
    assert_near(pose.gradient, -0.002, 1e-12);
    assert_near(heading_degrees(pose.heading), 180 + atan2(3, 4) / RAD_PER_DEG, 1e-9);
    track_free(track);
}

// Bogies b apart along a circle put the body's centre at R·cos(b / 2R).
TEST(a_body_cuts_the_inside_of_a_curve) {
    TrackPlan plan = {0};
    const RunId arc = plan_arc(&plan, "arc", 100, 0, 90, 1);
    Track *track = plan_build(&plan);
    TrackSettings settings = track_settings_create(track);
    Trail trail = {0};
    assert_true(trail_lay(&trail, track, &settings, cursor_at(track, arc, 100, FORWARD), 26));
    Layout layout = layout_begin(track, &settings, &trail);
    const VehiclePose pose = layout_next(&layout, (VehicleShape){26, 19}, 0);
    const double radius_m = 100 * cos(0.5 * RAD_PER_DEG);
    assert_near(vec2_length(vec3_plan(pose.centre)), radius_m * cos(19 / (2 * radius_m)), 1e-6);
    assert_near(vec2_length(vec3_plan(pose.bogies[1].at)), radius_m, 1e-6);
    assert_near(vec2_dot(pose.heading, vec3_plan(pose.centre)), 0, 1e-6);
    trail_free(&trail);
    track_settings_free(&settings);
    track_free(track);
}

TEST(the_index_finds_the_place_beside_a_point) {
    Random random = {5};
    TrackPlan plan = {0};
    plan_random_network(&plan, &random, 30);
    Track *track = plan_build(&plan);
    TrackHits hits = {0};
    for (uint32_t i = 0; i < 500; i++) {
        const Cursor cursor = cursor_random(track, &random);
        const TrackPose pose = cursor_pose(track, NULL, cursor);
        const Vec2 beside = vec2_add(vec3_plan(pose.at), vec2_rotate((Vec2){0, 0.7}, pose.heading));
        assert_true(track_nearest(track, beside, INFINITY).distance_m <= 0.7 + 1e-6);
        track_within(track, beside, 2, &hits);
        uint32_t found = 0;
        ARRAY_EACH (const TrackHit, hit, &hits) {
            found += ID_EQUAL(hit->run, leg_run(cursor.leg)) && hit->distance_m <= 0.7 + 1e-6;
        }
        assert_int_equal(found, 1);
    }
    ARRAY_FREE(&hits);
    track_free(track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_network_is_smooth_and_within_a_metre_of_its_points),
        cmocka_unit_test(a_ring_is_measured_by_arc_length),
        cmocka_unit_test(a_long_line_far_out_is_exact_and_small),
        cmocka_unit_test(a_body_cuts_the_inside_of_a_curve),
        cmocka_unit_test(the_index_finds_the_place_beside_a_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
