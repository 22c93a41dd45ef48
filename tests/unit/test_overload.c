// The server's loop on a made-up clock, with ticks of a given cost.
#include "base/base.h"
#include "host/process/overload.h"
#include "support/check.h"

#define MS UINT64_C(1000000)

typedef struct {
    Pace pace;
    Overload overload;
    uint64_t now_ns;
    uint32_t level_changes;
    uint32_t stride_when_time_was_first_lost;
} Loop;

static Loop loop_start(void) {
    return (Loop){.overload = overload_start(&(Pace){0})};
}

// Costs are shares of a tick's time; that of snapshots is with none left out. Returns the world
// seconds that passed in each second.
static double run(Loop *loop, double seconds, double physics, double snapshots) {
    const uint64_t start_ticks = loop->pace.ticks;
    const uint64_t start_ns = loop->now_ns;
    Overload *overload = &loop->overload;
    while ((double)(loop->now_ns - start_ns) < seconds * 1e9) {
        const uint32_t due = pace_take(&loop->pace, loop->now_ns, overload_burst(overload));
        if (loop->pace.dropped > 0 && loop->stride_when_time_was_first_lost == 0) {
            loop->stride_when_time_was_first_lost = overload->stride;
        }
        const uint64_t busy_ns =
            (uint64_t)(due * (physics + snapshots / overload->stride) * TICK_S * 1e9);
        loop->now_ns += busy_ns;
        const OverloadLevel level = overload->level;
        overload_observe(overload, &loop->pace, busy_ns, loop->now_ns);
        loop->level_changes += level != overload->level;
        loop->now_ns += pace_sleep_ms(&loop->pace, loop->now_ns) * MS;
    }
    return (double)(loop->pace.ticks - start_ticks) * TICK_S * 1e9 /
           (double)(loop->now_ns - start_ns);
}

TEST(a_passing_stall_changes_nothing) {
    Loop loop = loop_start();
    run(&loop, 5, 0.3, 0.2);
    run(&loop, 0.001, 200, 0);
    run(&loop, 20, 0.05, 0.05);
    assert_int_equal(loop.level_changes, 0);
    assert_int_equal(loop.overload.stride, 1);
}

TEST(thinner_snapshots_keep_time_true_where_they_can_and_do_not_swing) {
    Loop loop = loop_start();
    assert_near(run(&loop, 120, 0.2, 1.2), 1, 0.001);
    assert_int_equal(loop.overload.stride, 2);
    assert_int_equal(loop.overload.level, OVERLOAD_THINNED);
    assert_int_equal(loop.level_changes, 1);
    assert_int_equal(loop.pace.dropped, 0);
}

TEST(time_slows_only_after_that_and_all_recovers_when_the_load_goes) {
    Loop loop = loop_start();
    run(&loop, 20, 2, 1.5);
    assert_int_equal(loop.stride_when_time_was_first_lost, OVERLOAD_STRIDE_MAX);
    assert_int_equal(loop.overload.level, OVERLOAD_SLOWED);
    assert_near(run(&loop, 600, 2, 1.5), 1 / (2 + 1.5 / 3), 0.01);
    assert_near(loop.overload.time_rate, 1 / (2 + 1.5 / 3), 0.03);

    // Ten minutes of overload leave only the backlog's two seconds to make up.
    assert_near(run(&loop, 20, 0.1, 0.1), 22.0 / 20, 0.01);
    assert_int_equal(loop.overload.level, OVERLOAD_NONE);
    assert_int_equal(loop.overload.stride, 1);
}

TEST(a_server_that_crawls_still_sends_snapshots_and_heeds_signals) {
    Loop loop = loop_start();
    run(&loop, 30, 30, 1);
    assert_int_equal(loop.overload.level, OVERLOAD_SLOWED);
    assert_int_equal(loop.overload.stride, 1);
    assert_int_equal(overload_burst(&loop.overload), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_passing_stall_changes_nothing),
        cmocka_unit_test(thinner_snapshots_keep_time_true_where_they_can_and_do_not_swing),
        cmocka_unit_test(time_slows_only_after_that_and_all_recovers_when_the_load_goes),
        cmocka_unit_test(a_server_that_crawls_still_sends_snapshots_and_heeds_signals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
