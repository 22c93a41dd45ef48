// What a builder needs on the map, and it does not show: the shape of the ground, and the scenery.
#pragma once

#include "view/play/game.h"
#include "view/ui/ui.h"

void backdrop_draw_contours(Ui *ui, Game *game);
void backdrop_draw_scenery(Ui *ui, const Game *game);
