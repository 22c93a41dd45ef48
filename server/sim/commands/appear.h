// Where a player who goes on foot begins.
#pragma once

#include "sim/commands/request.h"

// Drafts, which are not yet in the world: one on the roof of a train's first locomotive, and one
// for a player who has not said where.
Person person_in_cab(Sim *sim, const Train *train);
Person person_by_default(const Request *request);
