// Puts each new edition of the world in force: in the simulation, the journal and the clients.
#pragma once

#include "core/state.h"

// Has a command of SCOPE_LAYOUT carried out, and answered by a later editions_tend.
bool editions_order(Core *core, Session *session, const char *line, const Command *command,
                    Error *error);
// The same for `preview`, whose reply is held meanwhile while later commands go ahead.
bool previews_order(Core *core, Session *session, const char *line, const Command *command,
                    Error *error);
void editions_tend(Core *core);
void editions_follow_rollback(Core *core);
