// A parallel-for that is passed in, so that nothing below the host knows of threads. Tasks must not
// depend on which worker runs them or in what order: then the number of threads changes no result.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define PARALLEL_WORKERS_MAX 64

// `worker` is below Parallel.workers, and no two tasks that run at once have the same.
typedef void ParallelTask(void *context, uint32_t index, uint32_t worker);

typedef struct Parallel Parallel;

struct Parallel {
    uint32_t workers; // the caller's thread included
    // Runs the task once for each index below `count`, and returns when all have ended.
    void (*run)(Parallel *parallel, uint32_t count, ParallelTask *task, void *context);
};

// With no Parallel, the caller's thread does it all.
static inline void parallel_for(Parallel *parallel, uint32_t count, ParallelTask *task,
                                void *context) {
    if (parallel != NULL && count > 1) {
        parallel->run(parallel, count, task, context);
        return;
    }
    for (uint32_t index = 0; index < count; index++) {
        task(context, index, 0);
    }
}
