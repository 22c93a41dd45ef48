// An area from the ways that bound it.
#pragma once

#include "land/outline.h"

// Joins lines end to end into rings, in whatever order and direction they come. An extract often
// lacks some, so a gap is closed by a straight line, unless that would be mostly guessing. The
// caller frees the result.
Outline rings_join(const Outline *lines);
