// What the railway does for one train in a round.
#pragma once

#include "railway/duty/state.h"

// Returns how many rounds it can then be left alone.
uint8_t attend(Railway *railway, Duty *duty, Events *events);
