// Finds the chords that may be too close to a chord to pass on.
#pragma once

#include "load/pinches/drawing.h"

// Replaces `found` with those that come later in the drawing, so that each pair is found once. For
// a short chord they are short too. False if there were too many to look at them all.
bool neighbours_find(const Track *track, const Drawing *drawing, const Chord *own, Chords *found);
