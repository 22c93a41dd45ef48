// The commands with which an admin holds, saves, winds back or stops the whole world.
#pragma once

#include "core/state.h"

// Carries out a command of SCOPE_CORE. Sets the ticket if the reply must wait for the disk.
json_t *control_apply(Core *core, const Session *session, const Command *command, Ticket *ticket);
bool control_holds_world(const Core *core);
