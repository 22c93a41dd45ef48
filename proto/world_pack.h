// A world as it is downloaded and cached: its encoding, in one Zstandard frame.
#pragma once

#include "proto/wire.h"
#include "world/world.h"

// The caller frees the bytes.
Bytes world_pack(const World *world);

// Safe on any input. NULL on error; the caller owns the result. It frees `packed`, early, so that a
// large world is not held in three forms at once.
World *world_unpack(Bytes *packed, Error *error);

// The next edition of a world, for a client that has the one before. The caller owns each result,
// and the second is NULL on error.
Bytes world_patch(const World *before, const World *after);
World *world_unpatch(const World *before, WireSpan patch, Error *error);
