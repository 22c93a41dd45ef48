// Turns the people on foot into rows, once a tick for all clients.
#pragma once

#include "replicate/state.h"

void sample_people(Replicator *replicator);
