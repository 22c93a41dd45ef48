// The sheets of work: the jobs on offer, the steps of one's own, and the logbook with the ranking.
#pragma once

#include "view/hud/hud.h"

void jobs_draw(Hud *hud, Ui *ui, Game *game);
void jobs_draw_logbook(Hud *hud, Ui *ui, Game *game);
