// How far apart the rails are drawn.
#pragma once

#include "track/graph.h"

#define RAIL_OFFSET_M 0.7525 // from the centre line to the middle of a rail, at standard gauge

// How much wider than standard a run's gauge is.
double gauge_ratio(const Track *track, RunId run);
