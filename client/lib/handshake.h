// The client's side of the handshake, and its request to join.
#pragma once

#include "lib/state.h"

// Both are false when the connection is no good.
bool handshake_begin(rh_client *client);

bool handshake_finish(rh_client *client, WireSpan noise);
