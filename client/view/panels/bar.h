// The world's name and the buttons along the top of the window, in two rows if it is narrow.
#pragma once

#include "view/hud/hud.h"

void bar_draw(Hud *hud, Ui *ui, Game *game);
