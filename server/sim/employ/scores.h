// Scores the stops of those who drive.
#pragma once

#include "sim/state/state.h"

void scores_step(Sim *sim);
