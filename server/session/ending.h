// How a session ends.
#pragma once

#include "session/state.h"

void session_free(Session *session);
// Expelling also tells the client why, and drops the commands that it has waiting.
void session_end(Lobby *lobby, Session *session);
void session_expel(Lobby *lobby, Session *session, const Error *reason);
