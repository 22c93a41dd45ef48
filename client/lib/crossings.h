// For Railhead's own clients.
#pragma once

#include "lib/api/railhead.h"
#include "proto/scene.h"

// The rows of the level crossings near where the player looks that have lately been closed, by
// number. They come once they have been asked for, and last until the next rh_client_update.
Items client_crossings(rh_client *client);
