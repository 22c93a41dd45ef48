// The panel's top rows: the train's line, destination, delay and next calls, and a driver's buttons
// for where it goes.
#pragma once

#include "view/hud/hud.h"

double trip_height(const Ui *ui, const Game *game);
void trip_draw(Hud *hud, Ui *ui, Game *game, Box box);
