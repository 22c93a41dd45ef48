// People on foot: the names over their heads, and the player's own bar of things to do.
#pragma once

#include "view/hud/hud.h"

#define CREW_BAR_HEIGHT 36.0

void crew_draw_bar(Ui *ui, Game *game, double bottom);
void crew_draw_names(Ui *ui, const Game *game, const Lens *lens);
