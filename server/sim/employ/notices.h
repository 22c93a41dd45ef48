// Events that tell one player of their own score or job.
#pragma once

#include "sim/state/state.h"

// Adds an event for one player. It takes the particulars over.
void employ_tell(Sim *sim, Event event, const char *player, json_t *particulars);
