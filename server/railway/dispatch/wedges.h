// An AI train that has the line and does not move may be caught on the side of another, at a
// junction that both are foul of. One of the two is then marshalled clear.
#pragma once

#include "railway/state.h"

// The train that this one seems to be caught on, or NULL.
Duty *wedges_catcher(const Railway *railway, const Duty *duty);

// Reports a deadlock if neither has room.
void wedges_attend(Railway *railway, Duty *duty, Events *events);
