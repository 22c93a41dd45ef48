// Leads the player through a job: a card with the present step, and a marker at its place.
#pragma once

#include "view/hud/hud.h"

// It hangs from `top`, and returns where it ends.
double guide_draw_card(Hud *hud, Ui *ui, Game *game, double top);

// `clear` is the part of the window in which the world is to be seen.
void guide_draw_marker(Ui *ui, Game *game, const Lens *lens, Box clear);
