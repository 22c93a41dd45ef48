// Dispatch asks the interlocking for the track ahead of each train, when and as far as that is safe
// from gridlock and fair to the others.
#pragma once

#include "railway/state.h"

// Gets the train authority to a place on its way, or as near as may be. The duty's wait says why it
// got no more.
void dispatch_ask(Railway *railway, Duty *duty, double to_m);

// Books the way as far as a refuge, if both rules allow it. Otherwise `refusal` says why not.
bool dispatch_book(Railway *railway, Duty *duty, double refuge_m, Wait *refusal);

// For shunting moves and loose wagons: takes whatever is free, with no thought for later.
void dispatch_creep(Railway *railway, Duty *duty, double to_m);

// Looks for another route for a waiting train, has it make way, or reports a deadlock.
void recovery_attend(Railway *railway, Duty *duty, Events *events);

// Hands a train the dispatcher's route that begins where its authority ends, if there is one.
bool routes_take_up(Railway *railway, Duty *duty, SignalId signal);

// Ends a dispatcher's route.
void routes_close(Railway *railway, Way *route);
