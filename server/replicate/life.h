// The rows that only a client who asks is sent: loads and doors, and the people at platforms.
#pragma once

#include "replicate/state.h"

void life_begin(Replicator *replicator);
void life_free(Replicator *replicator);
// Add the wants of their kind, of which there are at most `most`.
void life_want_loads(Replicator *replicator, const Horizon *horizon, uint32_t most);
void life_want_waiting(Replicator *replicator, Vec2 focus, uint32_t most);
