// The list of stations, nearest first: to send one's train to, or to see the departures of.
#pragma once

#include "view/hud/hud.h"

void stations_draw_goto(Hud *hud, Ui *ui, Game *game);
void stations_draw_boards(Hud *hud, Ui *ui, Game *game);
