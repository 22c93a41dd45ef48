// A save's own copy of its world: what clients are sent, and what only a server needs.
#pragma once

#include "base/archive.h"
#include "world/world.h"

void world_copy_write(const World *world, Reel *reel);

// NULL on error; the caller owns the result.
World *world_copy_read(const Reel *reel, Error *error);

// Equal for worlds that are the same in every way.
uint64_t world_fingerprint(const World *world);
