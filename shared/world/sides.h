// Which way each track of a double line is usually run.
#pragma once

#include "track/track.h"

// By leg: whether it is the wrong way along its track. That comes from the track's own traffic
// where it has one, and else from which side its neighbour lies on. Trains keep right, unless the
// tracks that do say show that this network keeps left. The caller frees the array.
bool *sides_find_wrong(const Track *track);
