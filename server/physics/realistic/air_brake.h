// The air brake. A change of demand runs along the pipe from where it is made, and each cylinder
// then follows its own stretch of the pipe at its own pace.
#pragma once

#include "physics/step/step.h"

// Passes the driver's demand along the pipe, and fills or empties the cylinders.
void air_brake_work(const Step *step, Train *train, float demand);
