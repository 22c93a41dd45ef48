// The sheet of keys and buttons.
#pragma once

#include "view/hud/hud.h"

void controls_draw(Hud *hud, Ui *ui, Game *game);
