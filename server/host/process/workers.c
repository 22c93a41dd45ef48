#include "host/process/workers.h"

#include "host/process/quota.h"

#include <stdatomic.h>
#include <uv.h>

#define DEFAULT_COUNT_MAX 8

typedef struct Pool Pool;

typedef struct {
    Pool *pool;
    uint32_t number;
    uv_thread_t thread;
} Helper;

typedef struct {
    ParallelTask *task;
    void *context;
    uint32_t count;
} Loop;

struct Pool {
    Parallel parallel;
    bool started;
    uint32_t helper_count;
    Helper helpers[PARALLEL_WORKERS_MAX - 1];
    atomic_uint next_index;

    uv_mutex_t mutex; // guards the rest
    uv_cond_t offered;
    uv_cond_t finished;
    const Loop *loop; // NULL once every task has been taken
    uint64_t loops_offered;
    uint32_t helpers_at_work;
    bool closing;
};

static void take_tasks(Pool *pool, const Loop *loop, uint32_t worker) {
    for (uint32_t index; (index = atomic_fetch_add(&pool->next_index, 1)) < loop->count;) {
        loop->task(loop->context, index, worker);
    }
}

static void help(void *argument) {
    const Helper *helper = argument;
    Pool *pool = helper->pool;
    uint64_t loops_seen = 0;
    uv_mutex_lock(&pool->mutex);
    while (!pool->closing) {
        const Loop *loop = pool->loop;
        if (loop == NULL || loops_seen == pool->loops_offered) {
            uv_cond_wait(&pool->offered, &pool->mutex);
            continue;
        }
        loops_seen = pool->loops_offered;
        pool->helpers_at_work++;
        uv_mutex_unlock(&pool->mutex);
        take_tasks(pool, loop, helper->number);
        uv_mutex_lock(&pool->mutex);
        if (--pool->helpers_at_work == 0) {
            uv_cond_signal(&pool->finished);
        }
    }
    uv_mutex_unlock(&pool->mutex);
}

static void start_helpers(Pool *pool) {
    pool->started = true;
    while (pool->helper_count + 1 < pool->parallel.workers) {
        Helper *helper = &pool->helpers[pool->helper_count];
        *helper = (Helper){.pool = pool, .number = pool->helper_count + 1};
        const int result = uv_thread_create(&helper->thread, help, helper);
        if (result < 0) {
            log_warning("the physics has only %u of its %u threads: %s", helper->number,
                        pool->parallel.workers, uv_strerror(result));
            return;
        }
        pool->helper_count++;
    }
}

// Only helpers that took part are waited for, so one that is slow to wake costs nothing.
static void run(Parallel *parallel, uint32_t count, ParallelTask *task, void *context) {
    Pool *pool = (Pool *)parallel;
    if (!pool->started) {
        start_helpers(pool);
    }
    const Loop loop = {task, context, count};
    uv_mutex_lock(&pool->mutex);
    atomic_store(&pool->next_index, 0);
    pool->loop = &loop;
    pool->loops_offered++;
    uv_mutex_unlock(&pool->mutex);
    uv_cond_broadcast(&pool->offered);

    take_tasks(pool, &loop, 0);

    uv_mutex_lock(&pool->mutex);
    pool->loop = NULL;
    while (pool->helpers_at_work > 0) {
        uv_cond_wait(&pool->finished, &pool->mutex);
    }
    uv_mutex_unlock(&pool->mutex);
}

uint32_t workers_default_count(void) {
    const uint32_t cores = uv_available_parallelism();
    const uint32_t allowed = quota_cores("");
    return MINIMUM(MINIMUM(cores, allowed), DEFAULT_COUNT_MAX);
}

Parallel *workers_create(uint32_t count) {
    REQUIRE(count <= PARALLEL_WORKERS_MAX, "check the number of threads where it is read");
    if (count <= 1) {
        return NULL;
    }
    Pool *pool = NEW(Pool, 1);
    pool->parallel = (Parallel){.workers = count, .run = run};
    const bool ready = uv_mutex_init(&pool->mutex) == 0 && uv_cond_init(&pool->offered) == 0 &&
                       uv_cond_init(&pool->finished) == 0;
    REQUIRE(ready, "the system is out of memory");
    return &pool->parallel;
}

void workers_free(Parallel *parallel) {
    Pool *pool = (Pool *)parallel;
    if (pool == NULL) {
        return;
    }
    uv_mutex_lock(&pool->mutex);
    pool->closing = true;
    uv_mutex_unlock(&pool->mutex);
    uv_cond_broadcast(&pool->offered);
    for (uint32_t i = 0; i < pool->helper_count; i++) {
        uv_thread_join(&pool->helpers[i].thread);
    }
    uv_cond_destroy(&pool->offered);
    uv_cond_destroy(&pool->finished);
    uv_mutex_destroy(&pool->mutex);
    free(pool);
}
