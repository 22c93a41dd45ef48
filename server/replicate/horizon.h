// Which trains and districts are in a client's view.
#pragma once

#include "replicate/state.h"

// Finds it afresh, unless the last one still holds.
void horizon_refresh(Viewer *viewer, Replicator *replicator, const Vantage *vantage);
