// A link that takes a friend to this server, and to the train that the player drives or follows.
#pragma once

#include "view/hud/hud.h"

void link_copy(Game *game);
