// Which items a client should have: all that is near where it looks, and its own train.
#pragma once

#include "replicate/state.h"

// Fills Replicator.wants, in the order of a scene.
void interest_gather(Viewer *viewer, Replicator *replicator, const Standpoint *standpoint);
