// Routes that a dispatcher sets by hand. Each is a path that its signal owns until a train comes.
#pragma once

#include "railway/duty/state.h"

// For a train that is held, or whose authority ends at a signal that a dispatcher has charge of.
// Hands it the route that begins there, or says why it must wait.
bool routes_take_up(Railway *railway, Duty *duty, SignalId signal, Wait *refusal);
