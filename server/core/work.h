// Charges the work of a command to its sender. Work is counted and never timed, in legs that the
// router looks at, or what takes about as long.
#pragma once

#include "core/state.h"

// Whether a session may have another command carried out now; and whether none may.
bool work_allow(Core *core, Session *session);
bool work_fill_tick(const Core *core);
void work_charge_search(Core *core, Session *session, uint64_t legs);
void work_charge_reply(Core *core, size_t size);
