// Switches and turntables that players move by hand.
#pragma once

#include "railway/duty/state.h"

void turntables_step(Railway *railway);
