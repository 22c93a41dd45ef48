#include "base/base.h"
#include "host/process/pace.h"
#include "support/check.h"

#define MS UINT64_C(1000000)

// Timers wake late, and ticks take from nothing to three times their share.
TEST(a_minute_has_3600_ticks_however_late_each_one_is) {
    Random random = {1};
    Pace pace = {.start_ns = 123 * MS};
    uint64_t now_ns = pace.start_ns;
    while (now_ns < pace.start_ns + 60000 * MS) {
        for (uint32_t due = pace_take(&pace, now_ns, PACE_BURST_TICKS); due > 0; due--) {
            now_ns += random_below(&random, 20) == 0 ? 50 * MS : random_below(&random, 8) * MS;
        }
        assert_true(pace.ticks <= (now_ns - pace.start_ns) * 60 / (1000 * MS));
        now_ns += (pace_sleep_ms(&pace, now_ns) + random_below(&random, 4)) * MS;
    }
    assert_in_range(pace.ticks, 3590, 3606);
    assert_int_equal(pace.dropped, 0);
}

TEST(a_long_stall_is_made_up_in_bursts_and_only_in_part) {
    Pace pace = {0};
    const uint64_t now_ns = 10000 * MS;
    for (uint32_t due; (due = pace_take(&pace, now_ns, PACE_BURST_TICKS)) > 0;) {
        assert_true(due <= PACE_BURST_TICKS);
        assert_true(pace_sleep_ms(&pace, now_ns) >= 1);
    }
    assert_int_equal(pace.ticks, PACE_BACKLOG_TICKS);
    assert_int_equal(pace.dropped, 600 - PACE_BACKLOG_TICKS);
    assert_int_equal(pace_sleep_ms(&pace, now_ns), 17);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_minute_has_3600_ticks_however_late_each_one_is),
        cmocka_unit_test(a_long_stall_is_made_up_in_bursts_and_only_in_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
