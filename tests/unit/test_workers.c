#include "base/base.h"
#include "host/process/workers.h"
#include "support/check.h"

#include <stdatomic.h>
#include <uv.h>

#define WORKERS 4
#define TASKS 300

typedef struct {
    uint32_t runs[TASKS];
    atomic_bool busy[WORKERS];
    atomic_uint clashes;
} Tally;

static void count_run(void *context, uint32_t index, uint32_t worker) {
    Tally *tally = context;
    if (worker >= WORKERS || atomic_exchange(&tally->busy[worker], true)) {
        tally->clashes++;
        return;
    }
    tally->runs[index]++;
    tally->busy[worker] = false;
}

TEST(each_task_runs_once_and_has_ended_when_the_call_returns) {
    Parallel *workers = workers_create(WORKERS);
    Random random = {1};
    for (uint32_t job = 0; job < 2000; job++) {
        Tally tally = {0};
        const uint32_t count = (uint32_t)random_below(&random, TASKS + 1);
        parallel_for(workers, count, count_run, &tally);
        assert_int_equal(tally.clashes, 0);
        for (uint32_t i = 0; i < TASKS; i++) {
            assert_int_equal(tally.runs[i], i < count);
        }
    }
    workers_free(workers);
}

static void meet(void *barrier, __attribute__((unused)) uint32_t index,
                 __attribute__((unused)) uint32_t worker) {
    uv_barrier_wait(barrier);
}

// It would hang if any worker stayed away.
TEST(all_workers_run_at_once) {
    Parallel *workers = workers_create(WORKERS);
    uv_barrier_t barrier;
    assert_int_equal(uv_barrier_init(&barrier, WORKERS), 0);
    for (uint32_t job = 0; job < 20; job++) {
        parallel_for(workers, WORKERS, meet, &barrier);
    }
    uv_barrier_destroy(&barrier);
    workers_free(workers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_runs_once_and_has_ended_when_the_call_returns),
        cmocka_unit_test(all_workers_run_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
