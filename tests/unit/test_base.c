#include "base/base.h"
#include "support/check.h"

#include <stdio.h>

TEST(trigonometry_agrees_with_libm) {
    for (int32_t i = -2000; i <= 2000; i++) {
        const double angle_rad = i * 0.00731;
        const Vec2 direction = vec2_at_angle(angle_rad);
        assert_near(direction.x, cos(angle_rad), 4e-15);
        assert_near(direction.y, sin(angle_rad), 4e-15);
        assert_near(vec2_angle(vec2_scale(direction, 37)), atan2(direction.y, direction.x), 4e-15);
    }
    assert_near(vec2_angle((Vec2){0, 0}), 0, 0);
}

// The published first outputs of SplitMix64 for seed 0.
TEST(random_numbers_are_splitmix64) {
    Random random = {0};
    assert_int_equal(random_next(&random), 0xE220A8397B1DCDAFU);
    assert_int_equal(random_next(&random), 0x6E789E6AA1B965F4U);
}

TEST(a_name_map_survives_growth_and_removal) {
    NameMap map = {0};
    char name[NAME_SIZE];
    for (uint32_t i = 1; i <= 3000; i++) {
        snprintf(name, sizeof name, "T%u", i);
        assert_true(name_map_add(&map, name, i));
    }
    assert_false(name_map_add(&map, "T7", 1));
    for (uint32_t i = 3; i <= 3000; i += 3) {
        snprintf(name, sizeof name, "T%u", i);
        name_map_remove(&map, name);
    }
    for (uint32_t i = 1; i <= 3000; i++) {
        snprintf(name, sizeof name, "T%u", i);
        assert_int_equal(name_map_find(&map, name), i % 3 == 0 ? 0 : i);
    }
    name_map_free(&map);
}

TEST(text_is_checked_as_utf8) {
    assert_true(text_is_printable("Köln 東京 🚂"));
    const char *const bad[] = {"a\x1B[2J",         "\xC0\xAF", "\xED\xA0\x80",
                               "\xF4\x90\x80\x80", "\xE2\x82", "\xC2\x9B"};
    for (uint32_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(text_is_printable(bad[i]));
    }
    char buffer[3];
    assert_false(text_store(buffer, sizeof buffer, "Köln"));
    assert_string_equal(buffer, "K");
}

TEST(numbers_are_finite_and_whole_words) {
    double value = 0;
    assert_true(text_to_real("-1.5e2", &value));
    assert_near(value, -150, 0);
    const char *const bad[] = {"", "nan", "inf", "1e999", "0x10", "12km", " 1", "1,5"};
    for (uint32_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(text_to_real(bad[i], &value));
    }
}

TEST(a_slip_of_the_pen_gets_a_suggestion) {
    const char *const words[] = {"tracks", "trains", "speed_limit_kmh"};
    assert_string_equal(text_suggest("trakcs", words, 3), "tracks");
    assert_string_equal(text_suggest("speed_limit", words, 3), "speed_limit_kmh");
    assert_null(text_suggest("weather", words, 3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_libm),
        cmocka_unit_test(random_numbers_are_splitmix64),
        cmocka_unit_test(a_name_map_survives_growth_and_removal),
        cmocka_unit_test(text_is_checked_as_utf8),
        cmocka_unit_test(numbers_are_finite_and_whole_words),
        cmocka_unit_test(a_slip_of_the_pen_gets_a_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
