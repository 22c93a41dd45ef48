// A train with a service takes back the vehicles that were parted from it, once no player has
// either. It sets back for them if they are near, and otherwise they are lifted to it.
#pragma once

#include "railway/duty/state.h"

// For a stray: has it stopped and sought. An EVENT_REJOINED asks for it to be lifted and coupled.
void rejoining_attend_stray(Railway *railway, Duty *stray, Events *events);

// For a train that is divided or rejoining. An EVENT_REJOINED asks for it to be coupled.
void rejoining_attend_home(Railway *railway, Duty *home, Events *events);
