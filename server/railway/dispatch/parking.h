// Trains that will not move, and the tolls that steer routes round them.
#pragma once

#include "railway/duty/state.h"

// Whether others had better not count on this train to move.
bool duty_is_parked(const Railway *railway, const Duty *duty);

// How much longer it is known to stay at its refuge, if that is minutes; or else 0.
double duty_long_stay_s(const Railway *railway, const Duty *duty);

// Puts a toll on the track that parked trains block.
void parking_review(Railway *railway);
