// Sends on one connection, and ends it.
#pragma once

#include "session/state.h"

void link_send(Lobby *lobby, Link *link, Channel channel, const Message *message);
// Its session, if any, is then away. `link_forget` is for a peer that the transport has lost.
void link_drop(Lobby *lobby, Link *link, bool linger);
void link_forget(Lobby *lobby, Link *link);
void link_refuse(Lobby *lobby, Link *link, const Error *reason);
