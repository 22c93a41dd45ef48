// A sentence at the top of the window that tells a newcomer what to do next.
#pragma once

#include "view/hud/hud.h"

// It hangs from `top`, and returns where it ends.
double advice_draw(Ui *ui, Game *game, double top);
