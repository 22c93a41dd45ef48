// Picks a train for a player who has not named one.
#pragma once

#include "view/play/game.h"

void game_follow_next(Game *game, int32_t step);

// Takes a train that is about to leave a platform, unless the player has chosen one to follow.
void game_drive(Game *game);

// The one that makes the best sight.
void game_follow_any(Game *game);
