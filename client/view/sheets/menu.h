// What has no button of its own, for a player who has no keyboard or does not know its keys.
#pragma once

#include "view/hud/hud.h"

void menu_draw(Hud *hud, Ui *ui, Game *game);
