// The one place where a train's mode is chosen, and its plan begun again.
#pragma once

#include "railway/duty/state.h"

// Plans in a direction. A moving train keeps the track that it needs to stop in, and the plan
// begins at the end of that.
void replan(Railway *railway, Duty *duty, int32_t direction);
