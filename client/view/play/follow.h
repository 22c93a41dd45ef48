// Keeps up with the followed train as it is taken, coupled, parted or removed.
#pragma once

#include "view/play/game.h"

void game_follow(Game *game, const char *train);

// For each new frame. Sets `train` and `details`.
void game_find_train(Game *game);
