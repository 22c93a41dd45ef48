// Hands what is aimed at to the tool that is chosen.
#pragma once

#include "view/edit/sketch.h"

Sketch sketch_make(const Workbench *bench, const Game *game, const Aim *aim);

// What a drag that began at this aim would start from, or none.
Anchor sketch_grip(const Workbench *bench, const Game *game, const Aim *aim);
