// The sheets at the right of the window: trains and players, and stock to place.
#pragma once

#include "view/hud/hud.h"

void lists_draw_trains(Hud *hud, Ui *ui, Game *game);
void lists_draw_stock(Hud *hud, Ui *ui, Game *game);
