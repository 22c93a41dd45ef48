// A pool of libuv threads behind the simulation's parallel-for. The threads start when there is
// first work for them, so a small world never has any.
#pragma once

#include "base/parallel.h"

// One for each core that this process may use, up to what still helps.
uint32_t workers_default_count(void);

// `count` includes the caller's thread. NULL when that is the only one.
Parallel *workers_create(uint32_t count);
void workers_free(Parallel *parallel);
