// What passengers and the AI's doors do at a train's stops.
#pragma once

#include "sim/state/state.h"

// In the step in which a train has arrived.
void stop_begin(Sim *sim, Train *train);

// Once a second for each train.
void stop_attend(Sim *sim, Train *train);
