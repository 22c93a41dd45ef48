// The tools that lay track: freely from click to click, or a ready-made piece on a free end.
#pragma once

#include "view/edit/sketch.h"

void sketch_track(Sketch *sketch, const Track *track, const Aim *aim);
void sketch_piece(Sketch *sketch, const Track *track, const Aim *aim);
