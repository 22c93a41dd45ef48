// Decides what goes in a snapshot when more is due than fits.
#pragma once

#include "replicate/state.h"

// Defers the wants that do not fit in the budget, the least needed first.
void priority_choose(Replicator *replicator, const Scene *baseline, const Scene *last_sent,
                     uint32_t budget_bytes);
