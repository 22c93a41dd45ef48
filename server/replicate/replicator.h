// What all viewers share: where the trains are, and where the busiest station is.
#pragma once

#include "replicate/state.h"

// Brings the grid of trains up to the present tick.
void replicator_refresh(Replicator *replicator);
Vec2 replicator_home(Replicator *replicator);
