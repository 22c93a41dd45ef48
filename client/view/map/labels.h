// The names of trains and stations on the map, as many as there is room for.
#pragma once

#include "view/hud/hud.h"
#include "view/map/paper.h"

void map_draw_labels(Map *map, Hud *hud);
