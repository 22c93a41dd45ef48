// Switches and turntables that players move by hand.
#pragma once

#include "railway/state.h"

void turntables_step(Railway *railway);
