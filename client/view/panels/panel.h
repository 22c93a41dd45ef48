// The instruments of the followed train, which are also its controls while the player drives it.
#pragma once

#include "view/hud/hud.h"

void panel_draw_speed_buttons(Ui *ui, Game *game, Box box);

// Settles how high the panel is in this frame. In a cab it is folded.
void panel_measure(Ui *ui, const Game *game);

void panel_draw(Hud *hud, Ui *ui, Game *game);
