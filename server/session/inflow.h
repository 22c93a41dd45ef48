// What comes in on a connection: its handshake, then sealed messages.
#pragma once

#include "session/state.h"

void inflow_open(Lobby *lobby, const NetEvent *event);
void inflow_receive(Lobby *lobby, Link *link, const NetEvent *event);
