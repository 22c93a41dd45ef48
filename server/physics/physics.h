// Moves every train by one tick, under the world's physics model. All that lasts from one step to
// the next is in the Fleet; a Physics owns only tables and working memory.
#pragma once

#include "base/parallel.h"
#include "train/train.h"

typedef struct Physics Physics;

Physics *physics_create(const World *world);
void physics_free(Physics *physics);

// Leaves the processor's wider vectors unused. The results are the same, bit for bit.
void physics_use_portable_code(Physics *physics);

// Borrows workers to share each step with, or none for NULL. The results are the same, bit for bit.
void physics_use_workers(Physics *physics, Parallel *parallel);

// Appends what happened to `events`. A coupler that snaps adds a train to the fleet.
void physics_step(Physics *physics, Fleet *fleet, Events *events);
