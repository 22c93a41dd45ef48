// Holds those who are on the server to what is remembered of them.
#pragma once

#include "session/state.h"

Role session_due_role(const Lobby *lobby, const Session *session, const Player *player);
void explain_ban(const Standing *ban, Error *reason);
// After a change to the players: gives each session its role, or sends it away. `by` is who made
// the change, as they are told.
void lobby_review(Lobby *lobby, const char *by, uint64_t tick);
