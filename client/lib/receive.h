// Takes in what the server sends, and hands each message to the part that it is for.
#pragma once

#include "lib/state.h"

// Says whether anything had come.
bool receive_all(rh_client *client);
