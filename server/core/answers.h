// Records a command in the audit log, and replies to it.
#pragma once

#include "core/state.h"

// Takes the reply over.
void guest_answer(Core *core, Session *session, const char *line, const Command *command,
                  json_t *reply, Holdup holdup);
