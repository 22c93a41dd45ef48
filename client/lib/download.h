// Gets the world: from the cache, where it is named by its digest, or else from the server.
#pragma once

#include "lib/state.h"

// Both may set the client's world, or close its connection.
void download_begin(rh_client *client);

bool download_receive(rh_client *client, WireSpan chunk);
