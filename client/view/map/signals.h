// The dispatcher's part of the map: signals and their names, those that are worked by hand, and the
// exits of the one that has been picked.
#pragma once

#include "view/hud/hud.h"
#include "view/map/paper.h"

// `chosen` is the one that a dispatcher has picked, or "".
void map_draw_signals(const Map *map, const char *chosen);

// The labels that set a route or hand a signal back, and those that only name one.
void map_label_routes(Map *map, Hud *hud);

void map_label_signals(Map *map);

// A button for each exit of the signal that is picked. Returns its top, or else `bottom`.
double map_draw_exits(Hud *hud, Ui *ui, Game *game, double bottom);
