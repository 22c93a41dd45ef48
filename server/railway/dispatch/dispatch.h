// Dispatch asks the interlocking for the track ahead of each train, when and as far as that is safe
// from gridlock and fair to the others.
#pragma once

#include "railway/duty/state.h"

#define SAFETY_GAP_M 6.0 // from another train, for one that is not shunting

// Gets the train authority to a place on its path, or as near as may be. The duty's wait says why
// it got no more.
void dispatch_ask(Railway *railway, Duty *duty, double to_m);
