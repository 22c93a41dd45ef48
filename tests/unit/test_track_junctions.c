#include "support/check.h"
#include "support/tracks.h"

#include <stdio.h>

// Runs named a, b, c… that each lead 200 m in to the origin from these angles.
static Track *star(const double *angles_deg, uint32_t count, JunctionKind wish, uint32_t curve) {
    TrackPlan plan = {0};
    for (uint32_t i = 0; i < count; i++) {
        const char name[] = {(char)('a' + i), '\0'};
        const Vec2 far = vec2_scale(vec2_at_angle(angles_deg[i] * RAD_PER_DEG), 200);
        plan_line(&plan, name, far, {0, 0});
    }
    track_plan_add_junction(&plan, "X", (Vec2){0, 0}, wish, (RunId){curve});
    return plan_build(&plan);
}

// `paths` lists each run's exits, straightest first: "bc a a" is a turnout.
static void assert_junction(Track *track, JunctionKind kind, const char *paths) {
    char found[128] = "";
    size_t length = 0;
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const LegList exits = track_exits(track, leg_of(ID_AT(RunId, i), FORWARD));
        for (uint32_t j = 0; j < exits.count; j++) {
            found[length++] = track_run(track, leg_run(exits.items[j]))->name[0];
        }
        found[length++] = i + 1 < track->runs.count ? ' ' : '\0';
    }
    assert_string_equal(found, paths);
    assert_string_equal(
        junction_kind_names[track_junction(track, track_find_junction(track, "X"))->kind],
        junction_kind_names[kind]);
    track_free(track);
}

#define WISHED(wish, curve, ...) \
    star((const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})), (wish), (curve))
#define STAR(...) WISHED(JUNCTION_INFERRED, 0, __VA_ARGS__)

TEST(kinds_come_from_angles) {
    assert_junction(STAR(180, 20), JUNCTION_JOINT, "b a");
    assert_junction(STAR(180, 6, 0), JUNCTION_TURNOUT, "cb a a");
    assert_junction(STAR(180, 6, 0, -8), JUNCTION_THREE_WAY, "cbd a a a");
    assert_junction(STAR(180, 0, 186, 6), JUNCTION_DOUBLE_SLIP, "bd ac db ca");
    assert_junction(STAR(180, 0, 200, 20), JUNCTION_DIAMOND, "b a d c");
    assert_junction(STAR(180, 0, 270, 90), JUNCTION_DIAMOND, "b a d c");
    assert_junction(STAR(180, 0, 240, 60, 300, 120), JUNCTION_DIAMOND, "b a d c f e");
}

TEST(no_path_is_a_hairpin) {
    assert_junction(STAR(0, 10), JUNCTION_BUFFER_STOP, " ");
    assert_junction(STAR(180, 0, 90), JUNCTION_JOINT, "b a ");
    assert_junction(STAR(0, 120, 240), JUNCTION_BUFFER_STOP, "  ");
}

TEST(a_plan_overrides_the_angles) {
    assert_junction(WISHED(JUNCTION_DIAMOND, 0, 180, 0, 186, 6), JUNCTION_DIAMOND, "b a d c");
    assert_junction(WISHED(JUNCTION_DOUBLE_SLIP, 0, 180, 0, 200, 20), JUNCTION_DOUBLE_SLIP,
                    "bd ac db ca");
    assert_junction(WISHED(JUNCTION_SINGLE_SLIP, 1, 180, 0, 186, 6), JUNCTION_SINGLE_SLIP,
                    "bd a d ca");
    assert_junction(WISHED(JUNCTION_SINGLE_SLIP, 2, 180, 0, 186, 6), JUNCTION_SINGLE_SLIP,
                    "b ac db c");
}

TEST(ends_join_within_five_centimetres) {
    TrackPlan plan = {0};
    const RunId a = plan_line(&plan, "a", {0, 0}, {100, 0});
    const RunId b = plan_line(&plan, "b", {100.05, 0}, {200, 0});
    plan_line(&plan, "c", {200.06, 0}, {300, 0});
    plan_line(&plan, "flyover", {50, -50}, {50, 50});
    Track *track = plan_build(&plan);
    assert_int_equal(track_exits(track, leg_of(a, FORWARD)).count, 1);
    assert_int_equal(track_exits(track, leg_of(b, FORWARD)).count, 0);
    assert_int_equal(track->zones.count, 0);
    track_free(track);
}

// At 1 in 10, centre lines are 3.5 m apart 35 m out. The branch starts along the main line and
// then swings wide of its points, so its zone may differ by a few metres.
TEST(fouling_points_lie_where_tracks_have_parted) {
    Track *track = STAR(180, 0, atan(0.1) / RAD_PER_DEG);
    for (uint32_t i = 0; i < 3; i++) {
        const Run *run = &track->runs.items[i];
        assert_int_equal(run->zone_count, 1);
        const FoulingZone zone = track->zones.items[run->first_zone];
        assert_near(zone.to_m, run->length_m, 0);
        assert_near(zone.to_m - zone.from_m, i == 0 ? 1 : 36, i == 0 ? 1e-9 : 3);
    }
    track_free(track);
}

TEST(a_fouling_zone_reaches_past_a_short_run) {
    TrackPlan plan = {0};
    plan_line(&plan, "trunk", {-100, 0}, {0, 0});
    plan_line(&plan, "branch", {0, 0}, {200, 20});
    plan_line(&plan, "short", {0, 0}, {10, 0});
    const RunId rest = plan_line(&plan, "rest", {10, 0}, {200, 0});
    Track *track = plan_build(&plan);
    assert_int_equal(track_run(track, rest)->zone_count, 1);
    assert_near(track->zones.items[track_run(track, rest)->first_zone].to_m, 26, 3);
    track_free(track);
}

// Drawn on for ever, the stub would be 3.5 m away only after 350 m.
TEST(a_fouling_zone_ends_soon_after_a_stub_that_never_parts) {
    TrackPlan plan = {0};
    plan_line(&plan, "trunk", {-100, 0}, {0, 0});
    plan_line(&plan, "stub", {0, 0}, {80, 0.8});
    const RunId line = plan_line(&plan, "line", {0, 0}, {1000, 0});
    Track *track = plan_build(&plan);
    assert_near(track->zones.items[track_run(track, line)->first_zone].to_m, 95, 15);
    track_free(track);
}

// The siding runs 3 m from the line after 60 m, and parts no further.
TEST(the_end_of_a_close_siding_does_not_draw_a_fouling_zone_out_to_it) {
    TrackPlan plan = {0};
    plan_line(&plan, "trunk", {-100, 0}, {0, 0});
    plan_line(&plan, "siding", {0, 0}, {60, 3}, {70, 3}, {80, 3}, {300, 3});
    const RunId line = plan_line(&plan, "line", {0, 0}, {1000, 0});
    Track *track = plan_build(&plan);
    assert_near(track->zones.items[track_run(track, line)->first_zone].to_m, 60, 10);
    track_free(track);
}

// Each turnout's zone reaches a metre along the track between their toes.
TEST(no_plain_line_lies_between_fouling_zones_that_meet) {
    TrackPlan plan = {0};
    plan_line(&plan, "west", {-200, 0}, {0, 0});
    plan_line(&plan, "north_west", {-200, 20}, {0, 0});
    const RunId toes = plan_line(&plan, "toes", {0, 0}, {2 + 1e-9, 0});
    plan_line(&plan, "east", {2 + 1e-9, 0}, {200, 0});
    plan_line(&plan, "north_east", {2 + 1e-9, 0}, {200, 20});
    Track *track = plan_build(&plan);
    assert_true(ID_IS_NULL(track->plain_line_on[ID_INDEX(leg_of(toes, FORWARD))]));
    track_free(track);
}

TEST(a_turntable_turns_what_stands_on_it) {
    TrackPlan plan = {0};
    const RunId west = plan_line(&plan, "west", {-100, 0}, {-10, 0});
    const RunId north = plan_line(&plan, "north", {0, 10}, {0, 100});
    const RunId deck = plan_line(&plan, "deck", {-10, 0}, {10, 0});
    plan.runs.items[ID_INDEX(deck)].traits.structure = STRUCTURE_TURNTABLE;
    Track *track = plan_build(&plan);
    TrackSettings settings = track_settings_create(track);

    Cursor cursor = cursor_at(track, west, 80, FORWARD);
    assert_near(cursor_move(track, &settings, &cursor, 100).moved_m, 30, 1e-9);
    track_turntable_turn(track, &settings, 0, PI / 4);
    assert_near(cursor_pose(track, &settings, cursor).at.y, 10 / sqrt(2), 1e-9);
    assert_true(ID_IS_NULL(track_next(track, &settings, leg_of(west, FORWARD))));

    track_turntable_turn(track, &settings, 0,
                         track_turntable_angle(track, 0, leg_of(north, BACKWARD)));
    assert_false(cursor_move(track, &settings, &cursor, 15).stopped);
    assert_near(cursor_pose(track, &settings, cursor).at.y, 25, 1e-9);
    track_settings_free(&settings);
    track_free(track);
}

static void assert_plan_refused(TrackPlan *plan, uint32_t run, const char *part) {
    Error error;
    TrackCulprit culprit;
    assert_null(track_build(plan, &culprit, &error));
    assert_int_equal(culprit.run.n, run);
    assert_contains(error.message, part);
}

TEST(a_bad_plan_names_its_fault) {
    TrackPlan plan = {0};

    plan_line(&plan, "a", {0, 0}, {0, 0});
    assert_plan_refused(&plan, 1, "two points");
    plan_line(&plan, "a", {0, 0}, {NAN, 0});
    assert_plan_refused(&plan, 1, "point 2");
    plan_line(&plan, "a", {0, 0}, {100, 0}, {50, 0});
    assert_plan_refused(&plan, 1, "doubles back");
    plan_line(&plan, "a", {0, 0}, {100, 0});
    plan_line(&plan, "a", {0, 9}, {100, 9});
    assert_plan_refused(&plan, 2, "already a track a");
    plan_line(&plan, "a", {0, 0}, {100, 0});
    track_plan_add_junction(&plan, "W1", (Vec2){50, 0}, JUNCTION_INFERRED, (RunId){0});
    assert_plan_refused(&plan, 0, "no track ends");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kinds_come_from_angles),
        cmocka_unit_test(no_path_is_a_hairpin),
        cmocka_unit_test(a_plan_overrides_the_angles),
        cmocka_unit_test(ends_join_within_five_centimetres),
        cmocka_unit_test(fouling_points_lie_where_tracks_have_parted),
        cmocka_unit_test(a_fouling_zone_reaches_past_a_short_run),
        cmocka_unit_test(a_fouling_zone_ends_soon_after_a_stub_that_never_parts),
        cmocka_unit_test(the_end_of_a_close_siding_does_not_draw_a_fouling_zone_out_to_it),
        cmocka_unit_test(no_plain_line_lies_between_fouling_zones_that_meet),
        cmocka_unit_test(a_turntable_turns_what_stands_on_it),
        cmocka_unit_test(a_bad_plan_names_its_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
