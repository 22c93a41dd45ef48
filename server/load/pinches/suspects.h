// Working out how far vehicles swing is dear, and most track has room for any swing that its bends
// allow. This finds the rest.
#pragma once

#include "track/track.h"

// By piece, for the caller to free: how far off another may lie that is too close to it, or 0.
float *suspects_find(const Track *track);
