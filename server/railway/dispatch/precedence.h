// The order that the timetable gives to trains which want the same track.
#pragma once

#include "railway/duty/state.h"

// For a train whose booking from a place is on trial: another that is due over that track before
// it, and will be there so soon that waiting for it costs little. Null if there is none.
PathId precedence_of_other(Railway *railway, const Duty *duty, double from_m);
