// A line's graph: time runs to the right and distance downward, so a train is a sloping line. What
// was planned is thin and grey, and what happened is bold.
#pragma once

#include "view/hud/hud.h"

void graph_draw(Hud *hud, Ui *ui, Game *game);
