// What the sessions tell the simulation: who has come and gone, and where they look.
#pragma once

#include "sim/state/state.h"

// Puts a bubble round every player.
void gazes_set_bubbles(Sim *sim);
