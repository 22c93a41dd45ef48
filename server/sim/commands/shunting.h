// Commands that work on trains and switches from the ground.
#pragma once

#include "sim/commands/request.h"

// The work of `uncouple`, on a train that the actor may work on, and of `switch`.
bool request_uncouple(const Request *request, const Train *train, uint32_t behind);
bool request_throw(const Request *request, JunctionId id, RunId run);
