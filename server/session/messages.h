// What a player who has joined sends.
#pragma once

#include "session/state.h"

// False when the message breaks the protocol.
bool session_receive(Lobby *lobby, Session *session, const Message *message);
bool session_acknowledge_notes(Session *session, uint64_t received);
