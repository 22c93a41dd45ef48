// Water and streets, under the track on the map.
#pragma once

#include "view/map/paper.h"

// Nothing, where the bounds are too wide to tell them apart.
void map_draw_land(const Map *map, Bounds bounds);
