// The last resort for a train that is jammed in: other trains are sent aside, backwards if need be,
// so that it gets through. All the moves are booked together, and the first rule of dispatch then
// sees to it that they are made.
#pragma once

#include "railway/state.h"

// `stood_s` is for how long it has stood, and `in_ring` whether nothing else can free it. False,
// with nothing changed, when no way was found, or it had better wait.
bool marshal_through(Railway *railway, Duty *duty, bool in_ring, double stood_s);

// Books a train to the nearest place where it is foul of nothing, with any that are in its way, and
// has a train that is caught on its side wait for that.
bool marshal_aside(Railway *railway, Duty *duty, Duty *wedged);

// The same for the train that is caught, which can only go back.
bool marshal_back(Railway *railway, Duty *duty);
