// What a finger needs in place of keys: large buttons for the speed, and a stick to move by.
#pragma once

#include "view/hud/hud.h"

// Returns how far down the remarks may then reach.
double touch_draw(Hud *hud, Ui *ui, Game *game, double bottom);
