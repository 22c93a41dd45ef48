// A map has a road bridge as several ways in a row, and says nothing of its ramps.
#pragma once

#include "land/feature.h"
#include "track/track.h"

// Each FEATURE_BRIDGE whole. One near the track also has the roads that lead up to it, as far as a
// ramp may need. The caller frees them.
Features bridges_join(const Features *features, const Track *track);
