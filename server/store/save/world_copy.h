// A save's own copy of its world: what clients are sent, and what only a server needs.
#pragma once

#include "base/archive.h"
#include "world/world.h"

void world_copy_write(const World *world, Reel *reel);

// NULL on error; the caller owns the result.
World *world_copy_read(const Reel *reel, Error *error);

// By which a save knows that copy. Never 0.
uint64_t world_copy_stamp(const Reel *reel);

// Gives the next edition its stored copy and its stamp. Returns that copy as a patch of the one
// before, which came from a save. The caller frees it.
Bytes world_copy_follow(World *next, const World *before);

// The inverse. NULL on error.
World *world_copy_patch(const World *before, const Bytes *patch, Error *error);
