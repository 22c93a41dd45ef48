// The map: track, platforms, switches, signals and trains, from a whole city down to one switch.
#pragma once

#include "view/hud/hud.h"

void map_draw(Hud *hud, Ui *ui, Game *game, const Lens *lens);
