// Land comes a parcel at a time, as whatever looks at it finds one missing. The server answers in
// order, so only the oldest can be arriving.
#pragma once

#include "lib/state.h"

// Gets those that have been missed since the last call, from the cache or the server.
void parcels_fetch(rh_client *client);

bool parcels_receive(rh_client *client, const Message *message);

// On a new connection.
void parcels_forget_asked(Parcels *parcels);

void parcels_free(Parcels *parcels);
