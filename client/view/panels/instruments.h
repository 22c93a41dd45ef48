// The needles, levers and labels of the cab that the player sits in. They are painted over its
// model, so they stay sharp at any quality. A driver drags the levers and presses the buttons.
#pragma once

#include "view/hud/hud.h"

void instruments_draw(Hud *hud, Ui *ui, Game *game, const Lens *lens);
