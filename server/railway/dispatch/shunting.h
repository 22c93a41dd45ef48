// Shunting moves and loose wagons take whatever track is free, up to the buffers of others, with no
// thought for later.
#pragma once

#include "railway/duty/state.h"

#define BUFFERED_M 0.5 // two trains this near are at one another's buffers

// Gets the train authority toward a place, and says how fast it may meet what ends that.
void shunting_ask(Railway *railway, Duty *duty, double to_m);
