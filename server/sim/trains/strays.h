// Gives a train back the vehicles that it has lost, when the railway asks.
#pragma once

#include "sim/state/state.h"

// Makes true each EVENT_REJOINED of the step so far, or drops it.
void strays_rejoin(Sim *sim);
