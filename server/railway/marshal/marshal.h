// The last resort for a train that is jammed in: other trains are sent aside, backwards if need be,
// so that it gets through. All the moves are booked together, and the first rule of dispatch then
// sees to it that they are made.
#pragma once

#include "railway/duty/state.h"

// False, with nothing changed, when no moves were found; or without `in_crowd`, among many trains.
bool marshal_through(Railway *railway, Duty *duty, bool in_crowd);

// The same with many times the work, and then on finer boards, where that has long failed.
bool marshal_at_length(Railway *railway, Duty *duty);

// Books a train to the nearest place where it is foul of nothing, with any that are in its way, and
// has a train that is caught on its side wait for that.
bool marshal_aside(Railway *railway, Duty *duty, Duty *wedged);

// The same for the train that is caught, which can only go back.
bool marshal_back(Railway *railway, Duty *duty);
