// The pointer while a player builds: the ghost of what a click would build, and the click.
#pragma once

#include "view/hud/hud.h"

// The contours and scenery on the map, and other builders' ghosts.
void building_draw_backdrop(const Hud *hud, Ui *ui, Game *game, const Lens *lens);

void building_point(Hud *hud, Ui *ui, Game *game, const Lens *lens);
