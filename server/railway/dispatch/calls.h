// A service's calls: arriving, dwelling, changing ends and leaving.
#pragma once

#include "railway/duty/state.h"

// Notes arrivals and departures. Says whether the train may go on, or is still to dwell.
bool calls_attend(Railway *railway, Duty *duty, Events *events);
