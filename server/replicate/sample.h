// Turns a train into whole numbers. A value that is still near enough keeps its last number, so
// that noise costs no bits.
#pragma once

#include "replicate/state.h"

// Brings the item of the train's record up to the present tick. Call it at most once in each.
void sample_train(Replicator *replicator, uint32_t number);
