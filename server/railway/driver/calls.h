// A service's calls: arriving, dwelling, changing ends and leaving.
#pragma once

#include "railway/state.h"

// The next halt at which the train has to stop, or NULL.
Halt *calls_next_stop(const Way *way);

// Notes arrivals and departures. Says whether the train may go on, or is still to dwell.
bool calls_attend(Railway *railway, Duty *duty, Events *events);

// When a call is due to end; 0 if it has no time.
double calls_timetabled_s(const Service *service, uint32_t call);
