// Says what a click on the world would do, and does it.
#pragma once

#include "view/hud/hud.h"

void pointer_act(Hud *hud, Ui *ui, Game *game, const Lens *lens);
