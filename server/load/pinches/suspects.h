// Working out how far vehicles swing is dear, and most track has room for any swing that its bends
// allow. This finds the rest.
#pragma once

#include "track/track.h"

// By piece, for the caller to free: whether it may be too close to another.
bool *suspects_find(const Track *track);
