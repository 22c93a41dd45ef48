// How long a running AI train can be left alone, as far as the track goes.
#pragma once

#include "railway/duty/state.h"

// Until it passes its next signal, clears a junction, or has to ask for more track than to
// `asked_m`.
double pacing_next_event_s(const Railway *railway, const Duty *duty, double asked_m);
