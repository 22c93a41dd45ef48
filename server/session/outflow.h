// Feeds notes, the world and then land to a connection a window at a time, since ENet would queue
// any amount. Snapshots do not wait for the window.
#pragma once

#include "session/state.h"

void outflow_send(Lobby *lobby, Link *link);
