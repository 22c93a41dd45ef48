// Trains that will not move, and the tolls that steer routes round them.
#pragma once

#include "railway/state.h"

// Whether others had better not count on this train to move.
bool duty_is_parked(const Railway *railway, const Duty *duty);

// Puts a toll on the track that parked trains block.
void parking_survey(Railway *railway);
