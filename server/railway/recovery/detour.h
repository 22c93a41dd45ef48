// Other plans for a routed train whose booking was refused. Each says whether it now has one.
#pragma once

#include "railway/duty/state.h"

// Plans again with a toll on whatever is in the way, and keeps the result if it can be booked. A
// desperate train may turn back, and go any distance round.
bool detour_try(Railway *railway, Duty *duty, double toll_m, bool desperate);

// Where a parked train has the far end of the platform, the call is made behind it.
bool detour_call_behind(Railway *railway, Duty *duty);
