// The last resort for a train that is jammed in: other trains are sent aside, backwards if need be,
// so that it gets through. All the moves are booked together, and the first rule of dispatch then
// sees to it that they are made.
#pragma once

#include "railway/state.h"

// With `to_call` it is got to its next stop, and otherwise at least past the trains that stand in
// its way. False, with nothing changed, when no way was found.
bool marshal_through(Railway *railway, Duty *duty, bool to_call);
