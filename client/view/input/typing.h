// The line on which the player types chat or, after a slash, a command.
#pragma once

#include "view/hud/hud.h"

void typing_take_event(Hud *hud, Game *game, const SDL_Event *event);
