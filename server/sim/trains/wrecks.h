// Trains that have had an accident, which are cleared if nobody attends to them.
#pragma once

#include "sim/state/state.h"

// After an accident of the train's, which may be null or unharmed.
void wrecks_note(Sim *sim, TrainId id);
void wrecks_clear_abandoned(Sim *sim);
