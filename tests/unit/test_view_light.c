#include "support/check.h"
#include "view/gfx/daylight.h"
#include "view/gfx/quality.h"

static Daylight at_hour(double hour) {
    return daylight_make((Weather){.time_of_day_s = hour * HOUR_S});
}

// At 48° north with a declination of 12°, noon finds it 54° up, and it is up for
// 2 acos(-tan 48° tan 12°) = 207.3° of the day, or 13.82 hours.
TEST(the_sun_keeps_to_its_path) {
    const Vec3 noon = at_hour(12.5).sun;
    assert_near(asin(noon.z) / RAD_PER_DEG, 54, 0.01);
    assert_near(noon.x, 0, 1e-9);
    assert_true(noon.y < 0);
    const Vec3 rising = at_hour(12.5 - 13.82 / 2).sun;
    const Vec3 setting = at_hour(12.5 + 13.82 / 2).sun;
    assert_near(rising.z, 0, 0.002);
    assert_near(setting.z, 0, 0.002);
    assert_true(rising.x > 0.9 && setting.x < -0.9);
}

TEST(light_never_jumps_and_lamps_wait_for_the_shadows_to_go) {
    Daylight last = at_hour(0);
    assert_near(last.lamps, 1, 0);
    for (uint32_t minute = 1; minute <= 24 * 60; minute++) {
        const Daylight now = at_hour(minute / 60.0);
        assert_true(vec3_apart(now.ambient, last.ambient) < 0.02);
        assert_true(vec3_apart(vec3_times(now.source, now.direct.x),
                               vec3_times(last.source, last.direct.x)) < 0.02);
        for (uint32_t tenths = 0; tenths <= 10; tenths++) {
            const Daylight dimmed = daylight_dimmed(now, tenths / 10.0);
            assert_true(dimmed.lamps == 0 || dimmed.shade == 0);
        }
        last = now;
    }
}

TEST(fog_hides_what_is_far) {
    const Daylight fog = daylight_make((Weather){.time_of_day_s = 12 * HOUR_S, .fog = 1});
    const Daylight clear = at_hour(12);
    assert_near(daylight_veil(&fog, 200, 3000), 1, 0);
    assert_true(daylight_veil(&fog, 10, 3000) < 0.2);
    assert_true(daylight_veil(&clear, 200, 3000) < 0.05);
}

// Returns how often the level changed.
static uint32_t play(QualityGovernor *governor, const double frames_per_s[QUALITY_COUNT],
                     double for_s) {
    uint32_t changes = 0;
    while (for_s > 0) {
        const QualityLevel level = governor->level;
        quality_note_frame(governor, 1 / frames_per_s[level], true);
        changes += governor->level != level;
        for_s -= 1 / frames_per_s[level];
    }
    return changes;
}

TEST(quality_settles_on_the_best_that_is_fast_enough) {
    QualityGovernor governor = {QUALITY_MEDIUM, QUALITY_MEDIUM, .automatic = true};
    play(&governor, (double[]){30, 18, 11, 3}, 5);
    assert_int_equal(governor.level, QUALITY_LOWEST);
    play(&governor, (double[]){60, 60, 60, 60}, 120);
    assert_int_equal(governor.level, QUALITY_MEDIUM);
    assert_true(play(&governor, (double[]){60, 60, 20, 5}, HOUR_S) < 16);
    assert_int_equal(governor.level, QUALITY_LOW);

    governor = (QualityGovernor){.level = QUALITY_HIGH};
    assert_int_equal(play(&governor, (double[]){30, 18, 11, 3}, 60), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sun_keeps_to_its_path),
        cmocka_unit_test(light_never_jumps_and_lamps_wait_for_the_shadows_to_go),
        cmocka_unit_test(fog_hides_what_is_far),
        cmocka_unit_test(quality_settles_on_the_best_that_is_fast_enough),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
