// Who may join, and as whom.
#pragma once

#include "session/state.h"

// Gives the link its session, new or resumed, or refuses it.
void admission_consider(Lobby *lobby, Link *link, const Join *join);
