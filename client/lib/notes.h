// The server's notes. They are one stream of bytes, counted from the start of the session, so that
// each arrives once however often the connection breaks.
#pragma once

#include "lib/state.h"

// False if the connection is no good.
bool notes_receive(rh_client *client, uint64_t offset, WireSpan chunk);

// For a new session.
void notes_start_afresh(rh_client *client);
