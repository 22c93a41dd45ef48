// A world as it is downloaded and cached: its encoding, in one Zstandard frame.
#pragma once

#include "world/world.h"

// The caller frees the bytes.
Bytes world_pack(const World *world);

// Safe on any input. NULL on error; the caller owns the result.
World *world_unpack(const uint8_t *bytes, size_t size, Error *error);
