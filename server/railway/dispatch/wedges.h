// An AI train that has the line and does not move may be caught on the side of another, at a
// junction that both are foul of. One of the two is then marshalled clear.
#pragma once

#include "railway/state.h"

void wedges_attend(Railway *railway, Duty *duty);
