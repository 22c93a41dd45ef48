// The window's tiles must share the track exactly, and draw it as it is.
#include "support/check.h"

#include "support/worlds.h"
#include "view/terrain/blades.h"
#include "view/tiles/site.h"

static const char hilly[] =
    "railhead: 1\n"
    "tracks:\n"
    "  - {id: climb, points: [[0, 0, 500], [900, 0, 530], [1200, 400, 545], [600, 800, 570]]}\n"
    "  - {id: bore, points: [[600, 800, 570], [0, 1200, 570]], structure: tunnel}\n"
    "  - {id: valley, points: [[0, -30, 480], [1000, -30, 470]]}\n"
    "  - {id: across, points: [[500, -400, 500], [500, 400, 505]]}\n";

TEST(squares_share_out_every_metre_once) {
    World *world = world_from_text(hilly, NULL);
    Spans spans = {0};
    for (int32_t y = -3; y < 6; y++) {
        for (int32_t x = -1; x < 6; x++) {
            const SpanQuery query = {{{x * 256.0, y * 256.0}, 256}, 0.015, 20};
            spans_add_all(&spans, world->track, &query);
        }
    }
    double length_m = 0;
    ARRAY_EACH (const Span, span, &spans) {
        length_m += span->to_m - span->from_m;
        const Vec3 chord = vec3_between(span->from.origin, span->to.origin, 0.5);
        assert_true(vec3_apart(chord, span->middle.at) <= 0.015 || span->to_m - span->from_m <= 1);
    }
    assert_near(length_m, world->track->length_m, 1e-6);
    ARRAY_FREE(&spans);
    world_free(world);
}

TEST(the_inner_rails_of_a_turnout_are_its_blades) {
    World *world = world_from_text("railhead: 1\n"
                                   "tracks:\n"
                                   "  - {id: toe, points: [[0, 0], [100, 0]]}\n"
                                   "  - {id: straight, points: [[100, 0], [300, 0]]}\n"
                                   "  - {id: left, points: [[100, 0], [300, 25]]}\n",
                                   NULL);
    const Track *track = world->track;
    const LegId toe = leg_of(track_find_run(track, "toe"), FORWARD);
    const LegId straight = leg_of(track_find_run(track, "straight"), FORWARD);
    const LegId left = leg_of(track_find_run(track, "left"), FORWARD);
    assert_true(blade_exists(track, straight, SIDE_LEFT) && blade_exists(track, left, SIDE_RIGHT));
    assert_false(blade_exists(track, straight, SIDE_RIGHT) || blade_exists(track, left, SIDE_LEFT));
    assert_false(blade_exists(track, leg_reverse(toe), SIDE_LEFT));

    TrackSettings settings = track_settings_create(track);
    track_set_path(track, &settings, toe, left);
    assert_true(blade_is_closed(track, &settings, left));
    assert_false(blade_is_closed(track, &settings, straight));
    track_settings_free(&settings);
    world_free(world);
}

TEST(rails_lie_at_their_gauge) {
    World *world =
        world_from_text("railhead: 1\n"
                        "tracks:\n"
                        "  - {id: usual, points: [[0, 0], [100, 0]]}\n"
                        "  - {id: narrow, points: [[0, 9], [100, 9]], gauge_mm: 760}\n"
                        "  - {id: broad, points: [[0, 18], [100, 18]], gauge_mm: 1668}\n",
                        NULL);
    const double gauges_m[] = {1.435, 0.76, 1.668};
    const double head_m = 0.07; // the width of a rail
    for (uint32_t i = 0; i < COUNT_OF(gauges_m); i++) {
        assert_near(2 * RAIL_OFFSET_M * gauge_ratio(world->track, ID_AT(RunId, i)) - head_m,
                    gauges_m[i], 1e-6);
    }
    world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(squares_share_out_every_metre_once),
        cmocka_unit_test(the_inner_rails_of_a_turnout_are_its_blades),
        cmocka_unit_test(rails_lie_at_their_gauge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
