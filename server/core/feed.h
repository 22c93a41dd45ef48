// Changes the simulation between steps, and tells the journal.
#pragma once

#include "core/state.h"

// Gives a command of the world to the simulation and the journal, and returns its reply.
json_t *guest_apply(const Core *core, const Session *session, const char *line,
                    const Command *command);
