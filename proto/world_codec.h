// A World as msgpack, for clients. The track goes as its plan, so the decoder builds the same track
// bit for bit. The trains that a world starts with are left out: clients learn of trains from
// snapshots.
#pragma once

#include "world/world.h"

// Appends to `bytes`.
void world_encode(const World *world, Bytes *bytes);

// Safe on any input. NULL on error; the caller owns the result.
World *world_decode(const uint8_t *bytes, size_t size, Error *error);

// The same for a client, with track_build_shown. It takes the bytes over, and lets most of them go
// before it builds the track.
World *world_decode_shown(Bytes *bytes, Error *error);
