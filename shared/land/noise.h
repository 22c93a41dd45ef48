// Numbers that look random but follow from a place, so every client draws the same landscape.
#pragma once

#include "base/base.h"

// A stream of numbers for one cell of a grid.
Random noise_cell(int64_t x, int64_t y, uint32_t seed);

// Smooth, from 0 to 1, with features about one unit across. It repeats every `period` units, or
// never if that is 0.
double noise_at(Vec2 point, uint32_t period, uint32_t seed);
