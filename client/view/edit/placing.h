// The tools for what stands beside the track, and for the ground.
#pragma once

#include "view/edit/sketch.h"

void sketch_signal(Sketch *sketch, const Game *game, const Aim *aim);
void sketch_platform(Sketch *sketch, const Game *game, const Aim *aim);
void sketch_at_station(Sketch *sketch, const Game *game, const Aim *aim);
void sketch_demolition(Sketch *sketch, const Game *game, const Aim *aim);
void sketch_scenery(Sketch *sketch, const Track *track, const Aim *aim);
void sketch_stroke(Sketch *sketch, const Aim *aim);
