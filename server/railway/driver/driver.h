// The AI driver, who asks the cab for a speed as a player can.
#pragma once

#include "railway/duty/state.h"

// Drives to the end of the authority, or to a stop before it. `stop` may be NULL. Returns how long
// what it has asked of the cab will hold good.
double driver_drive(Railway *railway, Duty *duty, const Halt *stop);

// Brings the train to a stand, and keeps it there.
void driver_halt(Railway *railway, Duty *duty);
