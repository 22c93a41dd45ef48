// The points that the player has just earned, for a stop or for a job.
#pragma once

#include "view/hud/hud.h"

// It hangs from `top`, and returns where it ends.
double score_draw(Ui *ui, Game *game, double top);
