// Takes the players' commands to whatever carries them out.
#pragma once

#include "core/state.h"

void guest_run_commands(Core *core, Session *session);
